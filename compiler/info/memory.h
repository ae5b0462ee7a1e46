// How a property's memory depends on the trace.
#pragma once

#include "vigil/info/info.h"
#include "vigil/info/retention.h"
#include "vigil/step/program.h"

namespace vigil::info {

/// `program` is the lowering of the network's module.
Memory memory_of(const logic::Spec& spec, const automata::Network& network,
                 const step::Program& program, const Retention& retention);

}  // namespace vigil::info
