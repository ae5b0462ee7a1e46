#include <stdio.h>
#include <vigil/feature/feature.h>

#include "probe.h"

VIGIL_FEATURE(respiratory_text) {
  struct Probe* probe = VIGIL_SHARED(struct Probe, "respirometer");
  VIGIL_WAIT_UNTIL(probe_is_ready, probe);
  VIGIL_EMIT("view rate");
  char line[32];
  snprintf(line, sizeof line, "%d breaths/min", probe->readings[PROBE_READINGS - 1]);
  VIGIL_EMIT("rate written", vigil_text("line", line));
}
