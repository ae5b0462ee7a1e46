#include <vigil/feature/feature.h>

VIGIL_FEATURE(answers) {
  VIGIL_EMIT("ask");
#ifndef FORGETS
  VIGIL_EMIT("answer");
#endif
}

VIGIL_FEATURE(reads) { VIGIL_ASSERT(VIGIL_CONTEXT_NUMBER("speed") < 50); }

VIGIL_FEATURE(endless) {
  for (int i = 0; i < 60; ++i) VIGIL_CHOOSE(2);
}
