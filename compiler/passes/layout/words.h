// Chooses word code for each latch that reads nothing but predicates and other such latches.
// See Note [Word code].
//
// Preserves everything: Code changes no meaning. A flag that an automaton keeps for itself, as a
// function of the flag and those wires, becomes a latch first.
//
//     automaton note                              automaton open, in words
//       take do first := if up and not open           take off -> on when up and not down
//                        then row else first,         take on -> off when down
//               open := (up or open) and not down     before the row, was_open := at on
//                                                 automaton note
//                                                     take do first := if up and not was_open ...
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void words(automata::Module& module, Context& context);

}  // namespace vigil::passes
