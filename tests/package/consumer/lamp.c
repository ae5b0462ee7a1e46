#include <vigil/feature/feature.h>

VIGIL_FEATURE(Lamp) { VIGIL_EMIT("lit", vigil_integer("watts", 10 * VIGIL_CHOOSE(3))); }
