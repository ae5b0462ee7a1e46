// Looks back from the last row of a sequence, in place of ahead from its first.
//
//   eventually (p and eventually[0, 5] q)     eventually (q and once[0, 5] p)
//   eventually (p and next q)                 strictly eventually (q and previous p)
//
// The first holds only for an obligation at the first row, which has no earlier p to mistake for
// its own. Longer chains turn round link by link. A formula is changed only if its operand then
// no longer looks ahead, which saves a Replay and all its queues. It preserves truth, by Kleene's
// rules too, and the row that shows it.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void to_past(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
