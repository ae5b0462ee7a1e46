#pragma once

#include "vigil/text/scope.h"

namespace vigil::text {

/// Reads a term of that sort, and folds nothing. A `{condition}` in it adds a Drive to the network.
automata::Term read_term(Scope& scope, automata::Sort sort);

/// Reads a register or a cell.
automata::Term read_place(Scope& scope);

}  // namespace vigil::text
