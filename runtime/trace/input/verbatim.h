// A way to the rest of a trace's text that passes by the stages that would not change it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace vigil::trace {

/// Bytes that several threads may read at once, from anywhere.
class RandomAccess {
 public:
  virtual ~RandomAccess() = default;

  /// Fills `room`, unless the end or a fault comes first; a fault is left for a plain read to find.
  virtual std::size_t read_at(std::uint64_t offset, std::span<char> room) const = 0;
};

struct Verbatim {
  /// How many of the first bytes a stage would leave as they are, and learn nothing from. It may
  /// assume that they start a line, and be wrong about a last line that has no line feed.
  using Unchanged = std::size_t (*)(std::string_view);

  const RandomAccess* file = nullptr;
  std::uint64_t offset = 0;  ///< Of the next byte.
  std::uint64_t size = 0;    ///< Of the file, though it may yet grow or shrink.
  std::vector<Unchanged> stages = {};

  /// The whole lines at the start of some of the file's bytes that are text as they stand.
  [[nodiscard]] std::string_view lines_in(std::string_view bytes) const {
    for (const Unchanged unchanged : stages) bytes = bytes.substr(0, unchanged(bytes));
    return bytes.substr(0, bytes.rfind('\n') + 1);
  }
};

}  // namespace vigil::trace
