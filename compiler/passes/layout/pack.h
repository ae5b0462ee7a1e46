#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

/// Sets Network::packed. The back ends then give each location, flag and bounded count the fewest
/// whole bytes that hold it, and order them so that little is padding. Bits would save less than a
/// word, and cost a load for each store.
///
/// In a network with keys, it also drops a location that a register already tells:
///
///     idle:    when p   do $r = row      to waiting          when $r = no_row and p   do $r = row
///     waiting: when q   do $r = no_row   to idle      =>     when $r != no_row and q  do $r =
///     no_row
///
/// Each register, queue and wire has the same value as before, on every row.
void pack(automata::Module& module, Context& context);

}  // namespace vigil::passes
