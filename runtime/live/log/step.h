// The move from one file of a rotated log to another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/live/log/siblings.h"

namespace vigil::live::log {

struct Step {
  std::optional<LogFile> file = std::nullopt;
  bool is_at_path = false;
  std::uint64_t bytes_beyond = 0;        ///< In the files that are newer still.
  bool has_lost_place = false;           ///< The generation before it is not among the siblings.
  std::vector<std::string> unread = {};  ///< A warning for each file between that cannot be read.
  std::string fault = {};                ///< Why the file at the log's own path cannot be.
  bool has_failed = false;               ///< A file changed as it was opened; look again.
};

Step step_to(Siblings& siblings, std::size_t index);

/// From `first` on. It has no file if there is none.
Step first_with_bytes(Siblings& siblings, std::size_t first);

}  // namespace vigil::live::log
