#pragma once

#include <cstdint>

#include "vigil/emit/files.h"

namespace vigil::emit {

/// A hash of what a saved state means: the properties' formulas and bounds, the clock, the
/// parts of the state, whether a full queue can have stopped it, and what passes have made of the
/// automata. Comments, property names and the capacities of queues do not enter it.
///
/// It is stored with every saved state, so what goes into it must not change.
std::uint64_t fingerprint(const Design& design);

}  // namespace vigil::emit
