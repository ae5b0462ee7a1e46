#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void to_past(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
