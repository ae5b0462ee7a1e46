#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void determinise(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
