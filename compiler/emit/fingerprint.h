#pragma once

#include <cstdint>

#include "vigil/automata/module.h"
#include "vigil/emit/timing.h"
#include "vigil/step/program.h"

namespace vigil::emit {

/// A hash of what a saved state means: the properties' formulas and bounds, the clock, the
/// parts of the state, and whether a full queue can have stopped it. Comments, property names and
/// the capacities of queues do not enter it.
///
/// It is stored with every saved state, so what goes into it must not change.
std::uint64_t fingerprint(const automata::Module& module, const step::Program& program,
                          const Timing& timing, bool no_heap);

}  // namespace vigil::emit
