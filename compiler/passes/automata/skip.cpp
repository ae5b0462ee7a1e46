#include "vigil/passes/automata/skip.h"

#include "vigil/passes/automata/skip_keys.h"

namespace vigil::passes {

void skip(automata::Module& module, Context& context) { skip_with_keys(module, context); }

}  // namespace vigil::passes
