// The operators that look ahead. See Note [Asking and answering].
#pragma once

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/sink.h"

namespace vigil::automata {

/// The automaton of `a until b`, and so of `eventually`, `always` and `next`. Questions that will
/// share one fate are merged in registers; the others wait in a queue, an entry each.
Automaton until_automaton(Builder& builder, const Term& asked, const Term& a, const Term& b,
                          logic::Timing timing, const Sink& sink);

Automaton time_left_automaton(Builder& builder, const Term& asked, logic::IntervalId interval,
                              const Sink& sink);

}  // namespace vigil::automata
