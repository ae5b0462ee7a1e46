#include "vigil/passes/formulas/determinise.h"

namespace vigil::passes {

void determinise(automata::Obligations&, Context&) {}

}  // namespace vigil::passes
