// The JIT back end.
#pragma once

#include "vigil/run/monitor.h"
#include "vigil/step/program.h"

namespace vigil::jit {

/// Compiles the program once, for any number of monitors. They may run on different threads.
run::Engine compile(step::Program program, bool optimise = true);

}  // namespace vigil::jit
