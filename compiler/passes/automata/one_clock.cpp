#include "vigil/passes/automata/one_clock.h"

namespace vigil::passes {

void one_clock(automata::Module&, Context&) {}

}  // namespace vigil::passes
