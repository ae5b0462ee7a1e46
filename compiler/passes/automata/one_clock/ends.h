// Finds the queues that may be long, but of which only one end matters.
#pragma once

#include "vigil/automata/module.h"

namespace vigil::passes {

/// Whether all that is asked of the queue is if it has an entry, and what the newest is; and all
/// that is popped is everything, or everything past some age. So it is for `once[0, b]`.
bool only_newest_matters(const automata::Network& network, automata::QueueId queue);

/// Whether all that is asked is if it has an entry, and what the oldest is; and all that is popped
/// is everything. So it is for `since[a, inf)`.
///
/// With `wants_only_first`, also whether the queue is expendable, does nothing but blame its rows,
/// and gives up an entry by itself only once that has been blamed. So it is for a deadline.
bool only_oldest_matters(const automata::Network& network, automata::QueueId queue,
                         bool wants_only_first);

}  // namespace vigil::passes
