// Note: Torn rows. A writer that dies within a quote or a bracket leaves a row that takes in all
// that follow. A file's end shows that, but a live log has none. So there a row counts as torn if
// it is open at the end of all that has been written, has what look like rows within it, and stays
// so for a while. A row that is closed is always read as it would be in a file.
#pragma once

#include <chrono>
#include <cstdint>

#include "vigil/trace/input/window.h"

namespace vigil::trace {

/// That while. It is no lull, so no deadline passes for want of the rows that are held up.
class Grace {
 public:
  /// For the open row on that line. Waits, and gives false as soon as the window can be extended.
  bool runs_out(Window& window, std::int64_t line) {
    constexpr Feed::Patience kLength{500};
    if (!window.stalls()) return false;
    const auto now = std::chrono::steady_clock::now();
    if (line != line_) end_ = now + kLength;
    line_ = line;
    return now >= end_ || window.stalls(std::chrono::ceil<Feed::Patience>(end_ - now));
  }

 private:
  std::int64_t line_ = Messenger::kNoLine;
  std::chrono::steady_clock::time_point end_;
};

}  // namespace vigil::trace
