#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void minimise(automata::Module& module, Context& context);

}  // namespace vigil::passes
