#include "vigil/passes/formulas/to_past.h"

namespace vigil::passes {

void to_past(automata::Obligations&, Context&) {}

}  // namespace vigil::passes
