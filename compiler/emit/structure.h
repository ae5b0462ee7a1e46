#pragma once

#include <cstdint>
#include <span>

#include "vigil/automata/module.h"
#include "vigil/monitor/types.h"

namespace vigil::emit {

/// A hash of every edge, guard and action, since two automata can have states of one shape and
/// mean different things by them. Names, extents, Code and packing do not enter it.
///
/// `nodes` has a hash for each node of the graph, and `ranges` the bounds of each interval.
std::uint64_t hash_structure(const automata::Module& module, std::span<const std::uint64_t> nodes,
                             std::span<const TickRange> ranges);

}  // namespace vigil::emit
