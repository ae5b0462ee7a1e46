// Works out arithmetic on numbers that are written out, and drops what a constant settles.
//
//   always (p and 2 > 1 -> eventually (x > 60 * 1000 or once false))
//
// becomes
//
//   always (p -> eventually x > 60000)
//
// It preserves truth by Kleene's rules, so `eventually false` and `x or not x` stay if they look
// ahead: at an open end they are pending. A const stays a parameter, and a regular expression or a
// call is never dropped, since it may fail.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void fold(automata::Obligations& obligations, Context& context);

}  // namespace vigil::passes
