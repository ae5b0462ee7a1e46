#include "vigil/passes/automata/fuse.h"

namespace vigil::passes {

void fuse(automata::Module&, Context&) {}

}  // namespace vigil::passes
