// Sets Network::packed. The back ends then give each location, flag and bounded count the fewest
// whole bytes that hold it, and order them so that little is padding. Bits would save less than a
// word, and cost a load for each store.
//
// In a network with keys, it also drops a location that a register already tells:
//
//     idle -> waiting if %p do $r = row           run -> run if $r == no_row and %p
//     waiting -> idle if %q do $r = no_row   =>       do $r = row
//                                                 run -> run if $r != no_row and %q
//                                                     do $r = no_row
//
// Preserves the value of each register, queue and wire, on every row.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void pack(automata::Module& module, Context& context);

}  // namespace vigil::passes
