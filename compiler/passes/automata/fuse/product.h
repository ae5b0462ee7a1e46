// The reachable product of a group's automata and Flags.
//
// From each location it follows a row through the members in order, with a BDD of the other wires'
// truths that lead each way. So one Take edge stands for all of their Peek and Take edges. The
// members finish one after another, as they did.
#pragma once

#include <cstddef>

#include "vigil/automata/module.h"
#include "vigil/passes/automata/fuse/groups.h"

namespace vigil::passes {

/// Throws automata::OverBudget past `budget` locations, or if Peek edges could go round for ever.
automata::Automaton product_of(const automata::Network& network, const Group& group,
                               std::size_t budget);

}  // namespace vigil::passes
