#include <vigil/feature/feature.h>

#include "probe.h"

VIGIL_FEATURE(oximeter) {
  struct Probe* probe = VIGIL_SHARED(struct Probe, "oximeter");
  /* The patient is steady, or getting worse. */
  const int fall = 4 * (int)VIGIL_CHOOSE(2);
  for (int i = 0; i < PROBE_READINGS; ++i) probe->readings[i] = 97 - fall * i;
  probe->is_ready = 1;
  VIGIL_EMIT("oxygen read", vigil_integer("level", probe->readings[PROBE_READINGS - 1]));
}
