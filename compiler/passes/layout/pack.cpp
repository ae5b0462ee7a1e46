#include "vigil/passes/layout/pack.h"

namespace vigil::passes {

void pack(automata::Module&, Context&) {}

}  // namespace vigil::passes
