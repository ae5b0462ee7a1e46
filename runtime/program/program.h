// The whole of a program that checks traces with one fixed monitor, as `vigil emit --main` writes.
#pragma once

#include "vigil/run/monitor.h"
#include "vigil/run/plan.h"

namespace vigil::program {

/// Takes the traces and the report's flags of `vigil check`, and returns its exit status.
int check_main(int argc, char** argv, const run::Plan& plan, const run::Engine& engine);

}  // namespace vigil::program
