#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void words(automata::Module& module, Context& context);

}  // namespace vigil::passes
