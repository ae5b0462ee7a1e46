// `vigil info`
#pragma once

#include <string>

#include "spec_input.h"
#include "vigil/info/info.h"

namespace vigil::cli {

struct InfoFlags {
  SpecFlags spec;
  info::Options options;
  bool json = false;
  std::string output;
};

void add_flags(Command command, InfoFlags& flags);

/// False if the specification was refused.
bool run_info(const InfoFlags& flags);

}  // namespace vigil::cli
