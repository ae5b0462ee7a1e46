// Makes one `until` or `since` of two. With F for `eventually`, and likewise for the others:
//
//   F[0, 5] p or F[3, 9] p      F[0, 9] p       the intervals leave no gap
//   F[2, 4] p and F[0, 9] p     F[2, 4] p       one lies in the other
//   F[2, inf) F[0, 5] p         F[2, inf) p     one has no end, and the other takes in its own row
//   F[1, 2] F[3, 4] p           F[4, 6] p       every time has a row: `time rows;` and no key
//
// It preserves truth on any clock, by Kleene's rules too, and the row that shows a violation. An
// interval that names a const stays as it is.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void merge_intervals(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
