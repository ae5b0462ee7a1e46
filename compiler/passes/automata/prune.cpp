#include "vigil/passes/automata/prune.h"

namespace vigil::passes {

void prune(automata::Module&, Context&) {}

}  // namespace vigil::passes
