#pragma once

#include "vigil/step/program.h"

namespace vigil::step {

/// Moves a condition that calls the runtime to the end of the one guard that reads it, so that a
/// back end which short-circuits works it out only when the rest of the guard holds.
///
///     let slow = greater(load, 900)
///     if slow and not scaled: ...      becomes      if not scaled and greater(load, 900): ...
void defer_conditions(Function& function);

}  // namespace vigil::step
