#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vigil/automata/construct/builder.h"

namespace vigil::automata {

/// Those of Op::Excess that are formulas.
inline constexpr std::size_t kExcessOperands = 4;

/// The automata of Op::Excess, to be run in order; the last one's output is the formula's truth.
///
/// One counter runs for all stretches, and each stretch notes where it stood when its interval
/// began. A stretch is forgotten once a later one has counted as many, or enough, so about `n` are
/// kept; only those whose interval has not begun take an entry each.
std::vector<Automaton> excess_automata(Builder& builder, const logic::Node& node,
                                       std::span<const Term> operands);

}  // namespace vigil::automata
