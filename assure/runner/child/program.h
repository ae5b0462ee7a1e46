// The implementations of a configuration, loaded, and their context.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "vigil/feature/abi.h"
#include "vigil/runner/wire.h"

namespace vigil::runner::child {

struct Program {
  struct Feature {
    std::string name;
    const VigilEntry* code;
  };
  struct Known {
    VigilValue value;
    std::string text;
  };
  std::vector<Feature> features;
  std::map<std::string, Known, std::less<>> context;
};

/// Loads `count` entries and the context from the first request. If it cannot, it logs a refusal
/// and ends the process.
Program load_program(wire::Reader& request, std::uint32_t count);

}  // namespace vigil::runner::child
