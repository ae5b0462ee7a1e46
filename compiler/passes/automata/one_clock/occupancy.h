// Shows that a queue never holds two entries, by abstract reachability.
//
// A state is the queue's size, and the locations and Flags of the stages that bear on it. Within a
// row each state goes with a BDD of the wires' truths that lead to it, so two guards that read one
// wire agree. Whatever else a guard tests, such as a clock, may come out either way each time.
#pragma once

#include <cstddef>

#include "vigil/automata/module.h"

namespace vigil::passes {

/// False also if more than `budget` states can stand between two rows.
bool never_holds_two(const automata::Network& network, automata::QueueId queue, std::size_t budget);

}  // namespace vigil::passes
