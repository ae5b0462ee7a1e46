// The flags of `vigil mine`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "command_line.h"
#include "mine_against.h"
#include "mine_run.h"
#include "spec_input.h"
#include "vigil/mine_miner/miner.h"

namespace vigil::cli {

struct MineFlags {
  std::vector<std::string> traces;
  std::vector<std::string> validation;
  mine::Request request;
  RunFlags run;
  SpecFlags spec;  ///< The clock, the event, `--where`, and what `--against` needs.
  AgainstFlags against;
  std::size_t top = 20;
  std::size_t show = 3;
  bool json = false;
  std::string output;
};

void add_flags(Command command, MineFlags& flags);

}  // namespace vigil::cli
