// Steps through text that may not be valid UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vigil::trace {

struct CodePoint {
  bool valid = false;
  std::int32_t value = 0;
  std::size_t size = 1;  ///< In bytes. An invalid sequence is passed a byte at a time.
};

/// Requires some text.
CodePoint first_code_point(std::string_view text);

bool is_utf8(std::string_view text);

/// Writes up to four bytes, and gives their end.
char* put_code_point(std::int32_t value, char* out);

}  // namespace vigil::trace
