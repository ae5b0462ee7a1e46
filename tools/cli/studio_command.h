// `vigil studio`
#pragma once

#include <string>
#include <vector>

#include "command_line.h"
#include "spec_input.h"
#include "vigil/studio/studio.h"

namespace vigil::cli {

struct StudioFlags {
  std::vector<std::string> files;
  SpecFlags spec;
  studio::Options options;
  bool opens = false;
};

void add_flags(Command command, StudioFlags& flags);

/// Serves until a signal comes.
bool run_studio(StudioFlags flags);

}  // namespace vigil::cli
