// Runs one path: the decisions of a prefix, and then the first alternative of each step.
#pragma once

#include <cstddef>
#include <span>

#include "program.h"
#include "stacks.h"
#include "vigil/runner/wire.h"

namespace vigil::runner::child {

/// Logs the path, ending included. It leaves the process in no state to run another.
void walk(const Program& program, Stacks& stacks, const wire::Batch& limits, wire::Reader prefix);

}  // namespace vigil::runner::child
