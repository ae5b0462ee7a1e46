// Values to try where the solver cannot see into a function, and so has no reason to prefer any.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/solver/values/symbolic_trace.h"

namespace vigil::example {

/// A wish for each cell that a function may read, the same for the same attempt. They are drawn
/// from around the literals in the specification's Python, and from a few of each size.
std::vector<solver::Term> guesses_for(solver::SymbolicTrace& trace, std::size_t attempt);

/// That each cell is as in the model. Times are left free.
std::vector<solver::Term> values_as_in(solver::SymbolicTrace& trace, const solver::Model& model);

}  // namespace vigil::example
