// Lowers Strategy::Kind::Waiting: a table of the instances that are open, from which each later
// event drops those that it settles.
#pragma once

#include <optional>

#include "vigil/step/annex.h"
#include "vigil/step/claims/search.h"

namespace vigil::step {

/// Fills in the unit's functions. `search` is for its `step`.
std::optional<Deadline> lower_waiting(Search& search, Predicates& row, Unit& unit);

}  // namespace vigil::step
