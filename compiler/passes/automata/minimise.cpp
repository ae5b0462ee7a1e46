#include "vigil/passes/automata/minimise.h"

namespace vigil::passes {

void minimise(automata::Module&, Context&) {}

}  // namespace vigil::passes
