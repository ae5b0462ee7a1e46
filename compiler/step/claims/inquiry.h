// Lowers a network's inquiry.
#pragma once

#include <cstddef>
#include <optional>

#include "vigil/step/annex.h"
#include "vigil/step/claims/search.h"

namespace vigil::step {

/// Declares the tables, and fills in the unit's functions. `row` is for its `step`.
std::optional<Deadline> lower_inquiry(const logic::Spec& spec, const automata::Inquiry& inquiry,
                                      Predicates& row, Unit& unit);

/// If the table selects the row being read, appends it and then runs `then`.
void keep_row(Search& search, std::size_t table, const Block& then, Block& block);

}  // namespace vigil::step
