// Turns Ctrl-C and SIGTERM into a request to stop.
#pragma once

#include "vigil/live/bell.h"

namespace vigil::cli {

/// From now on they ring it. One that comes a second or more after the first ends the process.
const live::Bell& bell_of_signals();

}  // namespace vigil::cli
