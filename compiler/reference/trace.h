// A whole trace in memory.
#pragma once

#include <vector>

#include "vigil/monitor/types.h"
#include "vigil/monitor/value.h"

namespace vigil::reference {

/// The text and items of its values belong to the caller.
struct Trace {
  std::vector<Ticks> times;                 ///< Ticks since the first row; they never decrease.
  std::vector<std::vector<Value>> columns;  ///< By FieldId, then row; before `hold`.
};

}  // namespace vigil::reference
