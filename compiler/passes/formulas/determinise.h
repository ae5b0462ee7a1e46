// Chooses one deterministic automaton for an obligation that looks ahead with no time bound.
//
//   always (p -> eventually (q and next eventually r))
//
// takes two Replay stages, and queues that grow for as long as r is awaited. It becomes one
// automaton of a few locations, with registers for the obligations that share one fate. Where each
// of their rows is to be named, for Detail::Each or for a report, it keeps one queue of them.
// automata/construct/deterministic.h builds it.
//
// It preserves verdicts, counts, and what a report shows. So it leaves alone an obligation that it
// would report sooner than the plain construction does, as well as one that a single operator
// decides, and one that needs more locations than the budget.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void determinise(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
