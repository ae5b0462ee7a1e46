// From automata to step IR.
#pragma once

#include "vigil/automata/module.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// Gives each network a unit, which reads one row at a time.
Program lower(const automata::Module& module);

}  // namespace vigil::step
