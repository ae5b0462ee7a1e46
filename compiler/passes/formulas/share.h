// Chooses what Module::common works out once, for all the properties that have it in common.
//
//   A: always (p -> once[2, 5] q)                common: c = once[2, 5] q
//   B: always (r -> once[2, 5] q)     becomes    A: always (p -> c)
//                                                B: always (r -> c)
//
// It takes the largest formulas that do not look ahead, and that cost more to work out again than
// to hand on: timed operators, regular expressions, calls, searches in text, and arithmetic. A
// window is shared as a number, so `avg[0, 9](x) > 1` and `avg[0, 9](x) > 2` have one queue.
//
// Preserves the truth of every formula on every row.
// A property with keys shares only what has no state and cannot fail. A regular expression or a
// function that fails stops the same properties as before, on the same row and in the same words.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void share(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
