#include "vigil/passes/formulas/share.h"

namespace vigil::passes {

void share(automata::Obligations&, Context&) {}

}  // namespace vigil::passes
