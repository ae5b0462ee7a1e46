#include "vigil/trace/json/tokens.h"

#include <array>
#include <bit>
#include <cstring>

#include "vigil/trace/fields/digits.h"
#include "vigil/trace/utf8.h"

namespace vigil::trace {
namespace {

const char* end_of_digits(const char* at) {
  if (!is_digit(*at)) return nullptr;
  while (is_digit(*at)) ++at;
  return at;
}

constexpr std::array<std::int8_t, 256> kHexValues = [] {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::int8_t i = 0; i < 16; ++i)
    values["0123456789abcdef"[i]] = values["0123456789ABCDEF"[i]] = i;
  return values;
}();

constexpr std::array<char, 128> kEscaped = [] {
  std::array<char, 128> chars{};
  for (int i = 0; i < 8; ++i) chars["\"\\/bfnrt"[i]] = "\"\\/\b\f\n\r\t"[i];
  return chars;
}();

/// How many of the next eight bytes come before a backslash.
std::size_t bytes_before_backslash(const char* at) {
  const std::uint64_t word = load_word(at) ^ each_byte('\\');
  return std::countr_zero((word - each_byte(1)) & ~word & each_byte(0x80)) / 8;
}

}  // namespace

const char* end_of_number(const char* at) {
  if (*at == '-') ++at;
  at = *at == '0' ? at + 1 : end_of_digits(at);
  if (at != nullptr && *at == '.') at = end_of_digits(at + 1);
  if (at == nullptr || (*at != 'e' && *at != 'E')) return at;
  return end_of_digits(at[1] == '+' || at[1] == '-' ? at + 2 : at + 1);
}

std::int32_t read_hex4(const char* at) {
  const auto digit = [at](int i) { return kHexValues[static_cast<unsigned char>(at[i])]; };
  return digit(0) << 12 | digit(1) << 8 | digit(2) << 4 | digit(3);
}

std::string_view unescape(std::string_view text, Arena& arena) {
  // No escape is shorter than what it stands for, and the padding takes a word's overhang.
  char* const begin = arena.allocate(text.size());
  char* out = begin;
  const char* at = text.data();
  const char* const end = at + text.size();
  for (;;) {
    std::memcpy(out, at, 8);
    const std::size_t plain = bytes_before_backslash(at);
    if (at + plain >= end) return {begin, out + (end - at)};
    if (plain == 8) {
      at += 8;
      out += 8;
      continue;
    }
    at += plain;
    out += plain;
    if (at[1] != 'u') {
      *out++ = kEscaped[at[1]];
      at += 2;
      continue;
    }
    std::int32_t point = read_hex4(at + 2);
    at += 6;
    if (is_high_surrogate(point)) {
      point = 0x10000 + ((point - 0xd800) << 10) + (read_hex4(at + 2) - 0xdc00);
      at += 6;
    }
    out = put_code_point(point, out);
  }
}

}  // namespace vigil::trace
