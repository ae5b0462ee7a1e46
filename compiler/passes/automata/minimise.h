// Merges the locations of an automaton that no row can tell apart, and shortens its edges.
//
//     start -> left  if p and q              start -> left if p
//     start -> right if p and not q          left -> start if r do violate
//     left  -> start if r do violate    =>
//     right -> start if r do violate
//     right -> right if s
//
// Two locations are alike if their outputs are, and if in each phase the same truths of the guards'
// atoms lead to the same actions, and to locations that are alike. This is Moore's partition
// refinement, with a BDD where he has a letter. Atoms are taken to be independent.
//
// Preserves every action, in order, and every output. The first location stays the first, so a key
// is forgotten no later than it was. It adds no location, and an Idle guard keeps its form.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void minimise(automata::Module& module, Context& context);

/// The same for one automaton, which stays as it was if its guards are over the budget. Unless
/// `may_merge_into_first`, no location is merged with the first.
void minimise_automaton(automata::Automaton& automaton, bool may_merge_into_first,
                        Context& context);

}  // namespace vigil::passes
