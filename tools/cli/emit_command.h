// `vigil emit`
#pragma once

#include <optional>
#include <string>

#include "pass_flags.h"
#include "spec_input.h"
#include "vigil/emit/emit.h"

namespace vigil::cli {

struct EmitFlags {
  SpecFlags spec;
  PassFlags passes;
  emit::Options options;
  std::optional<std::string> tick;
  std::string output;
};

void add_flags(Command command, EmitFlags& flags);

/// False if the specification was refused.
bool run_emit(EmitFlags flags);

}  // namespace vigil::cli
