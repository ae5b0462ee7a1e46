// JSON's numbers and escapes. All text here must be padded (see Note: Padding).
#pragma once

#include <array>
#include <cstdint>

#include "vigil/trace/fields/digits.h"
#include "vigil/trace/utf8.h"

namespace vigil::trace {

/// Past any white space within the line.
inline const char* skip_blanks(const char* at) {
  while (*at == ' ' || *at == '\t' || *at == '\r') ++at;
  return at;
}

/// Null unless there is a digit at `at`.
inline const char* end_of_digits(const char* at) {
  const std::size_t count = count_digits(at, SIZE_MAX);
  return count == 0 ? nullptr : at + count;
}

/// The end of the JSON number at `at`, or null if there is none.
[[gnu::noinline]] inline const char* end_of_number(const char* at) {
  if (*at == '-') ++at;
  at = *at == '0' ? at + 1 : end_of_digits(at);
  if (at != nullptr && *at == '.') at = end_of_digits(at + 1);
  if (at == nullptr || (*at != 'e' && *at != 'E')) return at;
  return end_of_digits(at[1] == '+' || at[1] == '-' ? at + 2 : at + 1);
}

/// The value of four hexadecimal digits; of other text, some number.
inline std::int32_t read_hex4(const char* at) {
  const auto digit = [at](int i) { return (at[i] & 0xf) + 9 * ((at[i] >> 6) & 1); };
  return digit(0) << 12 | digit(1) << 8 | digit(2) << 4 | digit(3);
}

constexpr bool is_high_surrogate(std::int32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
constexpr bool is_low_surrogate(std::int32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }

/// Writes what the valid escape at `at` stands for, and gives its end. A surrogate pair is one.
inline const char* undo_escape(const char* at, char*& out) {
  static constexpr std::array<char, 128> kMeanings = [] {
    std::array<char, 128> meanings{};
    for (int i = 0; i < 8; ++i) meanings[R"("\/bfnrt)"[i]] = "\"\\/\b\f\n\r\t"[i];
    return meanings;
  }();
  if (at[1] != 'u') {
    *out++ = kMeanings[at[1]];
    return at + 2;
  }
  std::int32_t point = read_hex4(at + 2);
  if (is_high_surrogate(point)) {
    at += 6;
    point = 0x10000 + ((point - 0xd800) << 10) + (read_hex4(at + 2) - 0xdc00);
  }
  out = put_code_point(point, out);
  return at + 6;
}

}  // namespace vigil::trace
