// How few bytes hold a variable.
#pragma once

#include <cstddef>

#include "vigil/step/program.h"

namespace vigil::step {

/// 1, 2, 4 or 8 for a scalar, and 8 for anything larger.
inline std::size_t width_of(const Variable& variable, const Program& program) {
  switch (variable.type) {
    case Type::Bool: return 1;
    case Type::Location: {
      const std::size_t locations = variable.locations.size();
      if (locations > 65536) return 4;
      return locations > 256 ? 2 : 1;
    }
    case Type::Choice: return program.fields[variable.field].choices.size() > 256 ? 4 : 1;
    case Type::Count:
    case Type::Int: break;
    default: return 8;
  }
  for (const std::size_t bytes : {1, 2, 4}) {
    const std::int64_t values = std::int64_t{1} << (8 * bytes);
    const std::int64_t least = variable.least < 0 ? -values / 2 : 0;
    if (variable.least >= least && variable.most < least + values) return bytes;
  }
  return 8;
}

inline bool is_signed(const Variable& variable) {
  return (variable.type == Type::Count || variable.type == Type::Int) && variable.least < 0;
}

}  // namespace vigil::step
