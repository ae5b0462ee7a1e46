// `vigil inspect`
#pragma once

#include <optional>
#include <string>

#include "command_line.h"
#include "vigil/inspect/inspect.h"

namespace vigil::cli {

struct InspectFlags {
  std::string trace;
  inspect::Options options;
  std::optional<std::string> time_unit;
  bool json = false;
};

void add_flags(Command command, InspectFlags& flags);

/// False if the trace has a fault that would stop any check.
bool run_inspect(InspectFlags flags);

}  // namespace vigil::cli
