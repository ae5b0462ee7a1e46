// How a property's memory depends on the trace.
#pragma once

#include "vigil/info/info.h"
#include "vigil/info/retention.h"
#include "vigil/step/program.h"

namespace vigil::info {

/// `program` is the lowering of the network's module. `optimised` is what the passes on automata
/// make of the network: a queue that they remove takes no room.
Memory memory_of(const logic::Spec& spec, const automata::Network& network,
                 const step::Program& program, const Retention& retention,
                 const automata::Network& optimised);

/// Says in `memory` which other properties keep their keys in the table of this one.
void add_sharers(const automata::Module& optimised, std::size_t property, Memory& memory);

}  // namespace vigil::info
