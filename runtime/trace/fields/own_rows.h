// The rows of a batch on which a field matters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "vigil/trace/batch.h"

namespace vigil::trace {

struct OwnRows {
  std::span<const std::string> events;  ///< If there are none, it matters on every row.
  Column types;                         ///< Each row's type of event.

  [[nodiscard]] bool contains(std::size_t row) const {
    if (events.empty()) return true;
    return has_type(row) && std::ranges::find(events, types[row].text()) != events.end();
  }

  /// Requires some events.
  [[nodiscard]] bool has_type(std::size_t row) const { return types.tags[row] == Tag::Text; }
};

}  // namespace vigil::trace
