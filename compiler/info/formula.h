// Writes a property as a formula over the whole trace.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::info {

/// Any `let` entries, then a `formula` entry. Under the specification's declarations they give the
/// property's verdict and violations, and with a probability its triggers. Adds nodes to the graph.
std::vector<std::string> formula_of(logic::Spec& spec, std::size_t property);

}  // namespace vigil::info
