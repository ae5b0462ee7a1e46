// Every scope and pattern of structured English, as forms for the builder to fill in.
#pragma once

#include "vigil/studio/routes/wire.h"

namespace vigil::studio {

/// The Catalogue of api.ts.
Json catalogue();

}  // namespace vigil::studio
