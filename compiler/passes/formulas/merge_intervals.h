#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void merge_intervals(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
