// The first lines of a CSV file, as each separator would split them.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/trace/input/grace.h"
#include "vigil/trace/input/window.h"

namespace vigil::trace {

/// The record that starts on some line.
struct Shape {
  std::vector<std::string> cells;  ///< None if it is blank or malformed.
  std::string complaint;           ///< If it is malformed.
  std::size_t lines = 1;
  std::size_t extent = 0;   ///< How many cells there are, up to the last that is not empty.
  std::size_t filled = 0;   ///< How many are not empty.
  std::size_t figures = 0;  ///< How many look like numbers or times.
};

/// It reads only as far as it is asked to look, and what it shows does not depend on how much more
/// the window holds. Lines count from 0.
class Preview {
 public:
  /// If it `is_live`, a quote that stays open is malformed (see Note: Torn rows).
  Preview(Window& window, std::int64_t first_line, bool is_live = false)
      : window_(window), first_line_(first_line), is_live_(is_live) {}

  /// False past the end of the file, or of what a preview may hold.
  bool has_line(std::size_t index);
  /// From now on, a line that is slow to come is taken not to be there.
  void stop_waiting() { waits_ = false; }

  // These require `has_line`.
  /// Valid until the next call.
  [[nodiscard]] std::string_view line(std::size_t index) const;
  const Shape& shape(std::size_t index, char separator);

  /// Ends the preview, and takes so many lines from the window.
  void consume(std::size_t lines);

 private:
  Window& window_;
  std::int64_t first_line_;
  bool is_live_;
  Grace grace_;
  bool waits_ = true;
  std::vector<std::size_t> starts_{0};  ///< Of each line found so far, and of the next.
  std::map<std::pair<std::size_t, char>, Shape> shapes_;
};

}  // namespace vigil::trace
