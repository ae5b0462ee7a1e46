// Keeps from the automata the obligations that later rows of the same batch are seen to meet.
//
// Note [Foresight]. A batch holds the near future of most of its rows. Where an obligation is made
// of tests on columns, by connectives and operators that look ahead, the host works out its truth
// on all those rows at once, as masks. The automata are then asked only about the rest: the rows
// that fail, and those that the batch leaves open. So they alone report, and alone have state.
//
// Foresight is a hint. The host may withhold it, and emitted code always does, so no report may
// depend on it. Yet where answers come in order, an obligation that is met can hold up the report
// of a later one that is not. There the hint is `in_order`: it covers only rows that come after the
// batch's last violation, and all of whose questions are answered before the first row that is
// open. A Replay passes over just those rows, unless a question of its own still waits.
//
// Triggers that look ahead are counted from the same masks.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void foresee(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
