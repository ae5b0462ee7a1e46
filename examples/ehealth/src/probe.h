/* What a probe's driver leaves for the views. */
#ifndef EHEALTH_PROBE_H
#define EHEALTH_PROBE_H

#define PROBE_READINGS 3

struct Probe {
  int readings[PROBE_READINGS];
  int is_ready;
};

static inline int probe_is_ready(void* probe) { return ((struct Probe*)probe)->is_ready; }

#endif
