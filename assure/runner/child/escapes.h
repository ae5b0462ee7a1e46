// Turns the ways in which code can leave a path, other than by the header, into endings.
#pragma once

#include "stacks.h"

namespace vigil::runner::child {

/// For signals and std::terminate. Call it again after code that may have set handlers of its own.
void catch_escapes(const Stacks& stacks);

/// Ends the path if a thread has been started by some way that is not caught at once.
void end_if_threaded();

}  // namespace vigil::runner::child
