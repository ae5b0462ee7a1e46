// What a table of keys takes in a monitor without a heap.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/emit/emit.h"
#include "vigil/step/program.h"

namespace vigil::emit {

struct KeyRoom {
  std::int64_t keys = 0;
  std::int64_t bytes = 0;  ///< Of a key's text.
  std::string source;      ///< Where the number of keys comes from.
};

/// Adds an error if nothing limits the group's keys.
std::optional<KeyRoom> room_for(const logic::Spec& spec, const step::Program& program,
                                const step::Group& group, const Options& options,
                                std::vector<Diagnostic>& diagnostics);

}  // namespace vigil::emit
