// The whole of a program that checks traces with one fixed monitor, as `vigil emit --main` writes.
#pragma once

#include <string_view>

#include "vigil/run/monitor.h"

namespace vigil::program {

/// Takes the traces and the report's flags of `vigil check`, and returns its exit status.
int check_main(int argc, char** argv, std::string_view stored_plan, const run::Engine& engine);

}  // namespace vigil::program
