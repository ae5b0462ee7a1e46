// Small means for files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vigil/studio/http/exchange.h"

namespace vigil::studio {

/// Owns a descriptor, or -1.
class File {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  explicit operator bool() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// False, with errno set, unless all were written.
  [[nodiscard]] bool write(std::string_view bytes) const;

 private:
  int descriptor_;
};

/// With the words for errno.
Failure system_failure(const std::string& what);

/// `4 GB`, in the largest unit that divides it.
std::string size_words(std::uint64_t bytes);

}  // namespace vigil::studio
