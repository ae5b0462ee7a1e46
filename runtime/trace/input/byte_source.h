// Where a trace's bytes come from.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace vigil::trace {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Waits for some bytes, but not for `room` to fill. Gives their count, or 0 at the end.
  /// Throws Error.
  virtual std::size_t read(std::span<char> room) = 0;
};

/// A file, or standard input for `-`. Messages call it `name`. Throws Error.
std::unique_ptr<ByteSource> file_source(const std::string& path, const std::string& name);

std::unique_ptr<ByteSource> text_source(std::string text);

}  // namespace vigil::trace
