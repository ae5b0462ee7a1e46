// One deterministic automaton for clauses that look ahead with no time bound.
//
// Its locations are those of subsets.h. Each place has registers for the row and the time of its
// group's oldest obligation, and for the group's size. Where each row is to be named and a group
// can have several, they wait in one queue instead, and only the sizes are in registers.
#pragma once

#include <cstddef>
#include <span>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/goals.h"
#include "vigil/automata/construct/manner.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/construct/sink.h"

namespace vigil::automata {

/// Adds an automaton that blames each row that fails one of the clauses, once, and just when
/// `judge` would. Returns its locations; or 0, having added at most signals, if a clause is timed,
/// if it is over budget, or if a queue is needed and would not be first in, first out.
std::size_t add_deterministic(Builder& builder, Signals& signals, std::span<const Clause> clauses,
                              const Blame& blame, const Manner& manner);

}  // namespace vigil::automata
