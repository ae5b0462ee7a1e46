// Conditions that might open or close a scope.
#pragma once

#include <cstddef>

#include "vigil/refine/corpus.h"
#include "vigil/refine/suggest/variants.h"
#include "vigil/refine/written.h"

namespace vigil::refine {

/// A few from the properties, and from the values of their text fields. None would make the
/// property hold whatever the trace, as `Before {x > 3}` does `never {x > 5}`.
Landmarks landmarks_for(const Written& written, std::size_t property, const Corpus& corpus);

}  // namespace vigil::refine
