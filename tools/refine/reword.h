// A parameter's properties, in words.
#pragma once

#include <string>

#include "vigil/refine/refine.h"
#include "vigil/refine/written.h"

namespace vigil::refine {

/// Fills in the sentences and lets, with `refined.value` wherever they name the parameter.
void reword(const Written& written, Refined& refined);

/// What a time bound measures in the first of its properties, as a sentence. Empty for any other
/// parameter.
std::string meaning_of(const Written& written, const Parameter& parameter);

}  // namespace vigil::refine
