// What makes a short run shorter, and only a whole program may do.
#pragma once

namespace vigil::cli {

/// Ends the process without freeing anything, or waiting for the thread that tunes code. It returns
/// instead if a library that was loaded since the start may have something to do at the end.
void exit_quickly(int status);

}  // namespace vigil::cli
