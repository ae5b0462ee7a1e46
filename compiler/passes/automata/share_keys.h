#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void share_keys(automata::Module& module, Context& context);

}  // namespace vigil::passes
