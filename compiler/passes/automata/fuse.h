// Makes one automaton of untimed ones that feed each other by wires or by Flags.
//
//     automaton once {                            automaton once_previous {
//       unseen -> seen if %p                        unseen_unseen -> seen_seen if %p do violate
//       output %once = at(seen)                   }
//     }
//     automaton previous {                   =>
//       unseen -> seen if %once
//       output %was after idle = at(seen)
//     }
//     automaton check {
//       run -> run if %once and not %was do violate
//     }
//
// fuse/groups.h finds the stages that can become one, and fuse/product.h makes their product, which
// is then minimised. It takes their place if it has no more locations than the budget, and if
// layout/costs.h finds it no slower, as branches or as a table. An automaton whose Code has been
// chosen is left alone.
//
// Preserves every action, in order, and each wire that is read elsewhere. The first location stands
// for the first state of each part, so a key is forgotten no later than it was.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void fuse(automata::Module& module, Context& context);

/// The same, whatever the product costs.
void fuse_regardless(automata::Module& module, Context& context);

}  // namespace vigil::passes
