#include "vigil/passes/layout/tables.h"

namespace vigil::passes {

void tables(automata::Module&, Context&) {}

}  // namespace vigil::passes
