// The passes that vigil comes with, and those that each level runs.
#pragma once

#include <vector>

#include "vigil/passes/pass.h"

namespace vigil::passes {

/// In the order in which `-O2` runs them.
std::vector<Pass> built_in();

/// Those of `-O0`, `-O1` or `-O2`.
std::vector<Pass> at_level(int level);

/// The same among `known`, of which those that are not built in run at every level.
std::vector<Pass> at_level(int level, std::vector<Pass> known);

}  // namespace vigil::passes
