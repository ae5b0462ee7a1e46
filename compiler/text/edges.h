#pragma once

#include "vigil/text/scope.h"

namespace vigil::text {

/// Each reads what follows its keyword, to the end of its block, and adds the stage.
void read_automaton(Scope& scope, const Token& keyword);
void read_replay(Scope& scope, const Token& keyword);

}  // namespace vigil::text
