// `vigil assure`
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "assure_evolve.h"
#include "assure_input.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct AssureFlags {
  AssureInput input;
  EvolveFlags evolve;
  bool all = false;
  std::optional<std::size_t> max_configurations;
  std::optional<std::string> replay;
  std::string trace;
};

void add_flags(Command command, AssureFlags& flags);

report::Status run_assure(const AssureFlags& flags);

}  // namespace vigil::cli
