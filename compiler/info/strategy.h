// Which plan a claim got, why, and what that costs.
#pragma once

#include <vector>

#include "vigil/info/info.h"

namespace vigil::info {

/// `spec` is the network's module's, as for the others.
Plan plan_of(const logic::Spec& spec, const automata::Network& network);

Memory memory_of(const logic::Spec& spec, const automata::Inquiry& inquiry);

/// The searches that an outer match repeats, and that no index narrows.
std::vector<Warning> traps_of(const logic::Spec& spec, const automata::Inquiry& inquiry);

}  // namespace vigil::info
