// The whole of a program that checks traces with one fixed monitor, as `vigil emit --main` writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vigil/python/script.h"
#include "vigil/run/monitor.h"

namespace vigil::program {

/// The specification's Python, which runs only under `--allow-python`.
struct Python {
  std::vector<Callable>* functions = nullptr;  ///< Where the monitor looks for its code.
  python::Script script = {};
  std::vector<std::string> places = {};  ///< `file:line:column`, by python::Error::part.
};

/// Takes the traces and the report's flags of `vigil check`, and returns its exit status.
int check_main(int argc, char** argv, std::string_view stored_plan, const run::Engine& engine,
               const Python& python = {});

}  // namespace vigil::program
