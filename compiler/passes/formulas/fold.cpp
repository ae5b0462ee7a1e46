#include "vigil/passes/formulas/fold.h"

namespace vigil::passes {

void fold(automata::Obligations&, Context&) {}

}  // namespace vigil::passes
