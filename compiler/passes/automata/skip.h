// Marks each network that has rows on which nothing can move, so that its code passes over them.
// automata/motion.h finds those rows for a network with no keys; see Note [Stills].
//
// Preserves everything: the mark changes no meaning. A network that may move on every row, wherever
// it is, is left alone; and so is one that moves on most rows of a sample.
//
//     each row:                               each 64 rows:
//       if waiting and now - t > 5s: ...        wakes := if waiting then reply else request
//       if waiting and reply: ...               go to the first of wakes, or to the time t + 5s
//       if idle and request: ...                read that row, as before; and so on from there
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void skip(automata::Module& module, Context& context);

}  // namespace vigil::passes
