#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void one_clock(automata::Module& module, Context& context);

}  // namespace vigil::passes
