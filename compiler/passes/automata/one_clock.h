// Puts registers in place of a queue of which one entry will do.
//
//     queue @waiting(time: time)                      register $waiting_time: time scratch
//     run -> run if %first do push @waiting(now)      idle -> waiting if %first
//     run -> run on peek if 0 < size(@waiting)   =>       do $waiting_time = now
//         and %q do pop @waiting                      waiting -> idle on peek if %q
//
// One will do if the queue never holds two (one_clock/occupancy.h), as when a scope opens once, or
// a trigger is `rise(p)` and `not p` answers it; or if only its oldest or only its newest entry
// matters (one_clock/ends.h). Whether there is an entry becomes part of the location, if only one
// automaton uses the queue, and a Flag otherwise.
//
// Preserves every violation, in order; or where Detail::First allows it, the first. A key is
// forgotten no later than it was, and an Idle guard keeps its form.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void one_clock(automata::Module& module, Context& context);

}  // namespace vigil::passes
