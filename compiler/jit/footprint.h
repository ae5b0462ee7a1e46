// The room that a compiled monitor takes.
#pragma once

#include <cstddef>

#include "vigil/run/monitor.h"

namespace vigil::jit {

struct Footprint {
  /// All that it has allocated to remember the rows so far: registers, queues, keys and tables.
  std::size_t state_bytes = 0;
  std::size_t code_bytes = 0;  ///< Instructions, and the constants and tables that they read.
  std::size_t units_tuned_later = 0;  ///< So far. Their new code is not in `code_bytes`.
};

/// Requires a monitor from an engine of `compile`. It visits each key, and each entry of a table.
Footprint footprint_of(run::Monitor& monitor);

}  // namespace vigil::jit
