#include "vigil/passes/automata/skip.h"

namespace vigil::passes {

void skip(automata::Module&, Context&) {}

}  // namespace vigil::passes
