// A place in a log, as a checkpoint stores it. It has no byte offset: a source resumes by reading
// the generation again, so nothing that a reader learns within a file is stored.
#pragma once

#include <cstdint>
#include <string>

#include "vigil/live/log/identity.h"
#include "vigil/trace/heritage.h"

namespace vigil::live::log {

struct Mark {
  std::uint64_t generation = 0;  ///< How many came before it.
  Identity identity = {};
  std::string carried = {};  ///< Half a line, with which the generation before it ended.
  trace::Heritage opening = {};
  trace::Heritage legacy = {};  ///< After the last row that was handed over.
  /// Of that row, if it is this generation's.
  std::int64_t last_line = 0;
  Ticks last_time = 0;
  std::int64_t told_line = 0;  ///< The last of this generation that a notice has named.
};

std::string to_json(const Mark& mark);

/// Throws trace::Error, which names the log as `name`.
Mark mark_in(const std::string& text, const std::string& name);

}  // namespace vigil::live::log
