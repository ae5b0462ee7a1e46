#include <vigil/feature/feature.h>

#include "probe.h"

VIGIL_FEATURE(respirometer) {
  struct Probe* probe = VIGIL_SHARED(struct Probe, "respirometer");
  /* The patient is calm, or short of breath. */
  const int rise = 5 * (int)VIGIL_CHOOSE(2);
  for (int i = 0; i < PROBE_READINGS; ++i) probe->readings[i] = 14 + rise * i;
  probe->is_ready = 1;
  VIGIL_EMIT("rate read", vigil_integer("rate", probe->readings[PROBE_READINGS - 1]));
}
