/* Uses the header, but has no entry. */
#include "vigil/feature/feature.h"

VIGIL_EXPORTED void audit(int balance) { VIGIL_EMIT("audit", vigil_integer("balance", balance)); }
