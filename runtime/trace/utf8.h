// Steps through text that may not be valid UTF-8. Private to this library.
#pragma once

#include <utf8proc.h>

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
inline CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &value);
  if (size <= 0) return {};
  return {true, value, static_cast<std::size_t>(size)};
}

}  // namespace vigil::trace
