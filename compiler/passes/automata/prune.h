// Removes what can never happen, and what nothing can see.
//
//     register $armed: flag                        drive %p = {p}
//     register $since: time                        idle -> idle if %p do violate
//     drive %p = {p}
//     drive %q = {q}                          =>
//     idle -> idle if %p do violate; $since = now
//     idle -> alert if $armed and %q
//     alert -> idle do $armed = true
//
// First prune/constants.h works forwards from the first state, and then prune/liveness.h backwards
// from the violations. A wire of Module::common goes when the last network that imports it does.
//
// Preserves every violation, in order, and the count of triggers. A predicate that can fail, or has
// state of its own, is still worked out on each row. A key is forgotten no later than it was.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void prune(automata::Module& module, Context& context);

}  // namespace vigil::passes
