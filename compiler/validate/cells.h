// The values that are worth trying in each field.
#pragma once

#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/validate/sheet.h"

namespace vigil::validate {

/// By column: the literals that it meets in a predicate, their neighbours, a few plain values, and
/// last a missing one. The first is the plainest.
std::vector<std::vector<Cell>> cells_to_try(const logic::Spec& spec, const Sheet& sheet);

}  // namespace vigil::validate
