#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

/// Gives Code::Table to each automaton with Code::Branches for which costs.h says that a table is
/// the cheaper: one with many edges, or whose moves are hard to foresee. Code changes no meaning,
/// so this preserves everything.
///
///     if at(a) and p: go to b                 move = location + 3 p + 6 q
///     else if at(b) and q: go to c     =>     location = next[move]
///     else if ...
void tables(automata::Module& module, Context& context);

}  // namespace vigil::passes
