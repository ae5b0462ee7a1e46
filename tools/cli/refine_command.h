// `vigil refine`
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec_input.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct RefineFlags {
  SpecFlags spec;
  report::Request request;  ///< Only its traces, its end, and how they are read.
  std::vector<std::string> parameters;
  std::optional<std::string> property;
  std::optional<std::string> share;
  std::vector<std::string> extern_libraries;
  bool writes = false;
  bool json = false;
  std::string output;
};

void add_flags(Command command, RefineFlags& flags);

report::Status run_refine(RefineFlags flags);

}  // namespace vigil::cli
