#include "vigil/passes/layout/words.h"

namespace vigil::passes {

void words(automata::Module&, Context&) {}

}  // namespace vigil::passes
