// The part of `skip` for networks with keys. It marks those of a table if there are rows on which
// none of them can move, whatever state the key is in. Such a row's key is then neither hashed nor
// looked up.
//
//     per id: always ("ask" -> eventually[0, 5] "answer")
//
// looked up each row, and now looks up only the `ask` and `answer` rows.
//
// Preserves every violation, in order.
// Timers fire on the rows that are passed over, and the same keys are live. A table is left alone
// if one of its networks has `idle`, `prev` or `hold`, counts each row as a trigger, or can fail.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void skip_with_keys(automata::Module& module, Context& context);

}  // namespace vigil::passes
