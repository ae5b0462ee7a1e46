#include <stdio.h>
#include <vigil/feature/feature.h>

#include "probe.h"

VIGIL_FEATURE(oxygen_text) {
  struct Probe* probe = VIGIL_SHARED(struct Probe, "oximeter");
  VIGIL_WAIT_UNTIL(probe_is_ready, probe);
  VIGIL_EMIT("view oxygen");
  char line[32];
  snprintf(line, sizeof line, "SpO2 %d%%", probe->readings[PROBE_READINGS - 1]);
  VIGIL_EMIT("oxygen written", vigil_text("line", line));
}
