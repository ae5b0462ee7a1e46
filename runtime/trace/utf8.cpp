#include "vigil/trace/utf8.h"

#include <simdjson.h>
#include <utf8proc.h>

namespace vigil::trace {

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &value);
  if (size <= 0) return {};
  return {true, value, static_cast<std::size_t>(size)};
}

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

char* put_code_point(std::int32_t value, char* out) {
  return out + utf8proc_encode_char(value, reinterpret_cast<utf8proc_uint8_t*>(out));
}

}  // namespace vigil::trace
