#include <vigil/feature/feature.h>

VIGIL_FEATURE(answers) {
  VIGIL_EMIT("ask");
  if (ANSWERS) VIGIL_EMIT("answer");
}

VIGIL_FEATURE(reads) { VIGIL_ASSERT(VIGIL_CONTEXT_NUMBER("speed") < 50); }

VIGIL_FEATURE(endless) {
  for (int i = 0; i < 60; ++i) VIGIL_CHOOSE(2);
}
