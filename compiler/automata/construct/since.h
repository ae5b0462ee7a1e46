#pragma once

#include "vigil/automata/construct/builder.h"

namespace vigil::automata {

/// The automaton of `a since b`, and so of `once`, `historically` and `previous`. Its output is the
/// formula's truth. It needs a queue only for an interval with two ends, and then holds about
/// `lower / (upper - lower)` entries, however many rows the interval spans.
Automaton since_automaton(Builder& builder, const Term& a, const Term& b, logic::Timing timing);

}  // namespace vigil::automata
