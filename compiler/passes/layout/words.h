// Chooses word code for each latch or timed `since` that reads only predicates and others such.
// See Note [Word code].
//
// Preserves everything: Code changes no meaning. A flag that an automaton keeps for itself, as a
// function of the flag and those wires, becomes a latch first.
//
//     automaton note {                             automaton open(off, on) as words {
//       run -> run do                                off -> on if %up and not %down
//         $first = select(%up and not $open,         on -> off if %down
//                         row, $first);       =>     output %open after idle = at(on)
//         $open = (%up or $open) and not %down     }
//     }                                            automaton note {
//                                                    run -> run do $first = select(...)
//                                                  }
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void words(automata::Module& module, Context& context);

}  // namespace vigil::passes
