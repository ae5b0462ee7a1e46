/* Has more data than a snapshot takes. */
#include "vigil/feature/feature.h"

static char table[8 << 20];

VIGIL_FEATURE(bulky) { VIGIL_EMIT("count", vigil_integer("is", ++table[sizeof table - 1])); }
