// `vigil emit`
#pragma once

#include <optional>
#include <string>

#include "spec_input.h"
#include "vigil/emit/emit.h"

namespace vigil::cli {

struct EmitFlags {
  SpecFlags spec;
  emit::Options options;
  std::optional<std::string> tick;
  std::string output;
};

/// False if the specification was refused.
bool run_emit(EmitFlags flags);

}  // namespace vigil::cli
