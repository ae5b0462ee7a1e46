// The step IR that the JIT is given.
#pragma once

#include "vigil/automata/module.h"
#include "vigil/step/program.h"

namespace vigil::pipeline {

/// `advances` is as in Options.
step::Program jit_program(const automata::Module& module, bool advances);

}  // namespace vigil::pipeline
