// Lowers an automaton's moves to look-ups in constant arrays.
#pragma once

#include "vigil/step/lower/edges.h"

namespace vigil::step {

/// Adds the Peek and Take phases of an automaton with Code::Table to a block of `function`. If it
/// has another Code, or does not suit a table, this adds nothing and returns false.
///
///     let move = location + (p ? 3 : 0) + (q ? 6 : 0)
///     let effect = effects[move]
///     location = next[move]
///     time = effect == 1 ? now : time
///     if effect == 2: violate
bool lower_as_table(const Machine& machine, const Edges& edges, Unit& unit, Function& function,
                    Block& block);

}  // namespace vigil::step
