// Shows that the loops of a network end.
//
// Note [Progress]. Idle, Peek and Finish edges are taken for as long as one is enabled. An edge can
// be taken only so often if it lies on no cycle, or if it uses something up that its guard needs
// and no other edge gives back: it pops a queue, counts towards a limit, or sets a register so that
// it is disabled. Such edges are struck out, which may let others be. If none is left, the phase
// ends. This is a lexicographic ranking, so it may refuse a loop that ends for a subtler reason.
#pragma once

#include "vigil/automata/module.h"

namespace vigil::automata {

/// An edge that may be taken for ever, or null. The automaton must be well formed otherwise.
const Edge* endless_edge(const logic::Graph& graph, const Automaton& automaton);

/// Whether each round pops a queue that `ready` needs, and the automata leave alone all that it
/// pops.
bool comes_to_an_end(const Replay& replay);

}  // namespace vigil::automata
