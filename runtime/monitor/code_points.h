// Reads and writes UTF-8.
#ifndef VIGIL_MONITOR_CODE_POINTS_H
#define VIGIL_MONITOR_CODE_POINTS_H

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vigil::detail {

struct CodePoint {
  std::uint32_t number = 0;
  std::size_t bytes = 0;  ///< 0 if no valid sequence starts there.
};

/// Requires `at < text.size()`.
constexpr CodePoint code_point_at(std::string_view text, std::size_t at) {
  const std::uint32_t lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC0 || lead > 0xF4 || text.size() - at < bytes) return {};
  std::uint32_t number = lead & (0x7FU >> bytes);
  for (std::size_t i = 1; i < bytes; ++i) {
    const std::uint32_t next = static_cast<unsigned char>(text[at + i]);
    if ((next & 0xC0) != 0x80) return {};
    number = number << 6 | (next & 0x3F);
  }
  const bool overlong = number < (bytes == 2 ? 0x80U : bytes == 3 ? 0x800U : 0x10000U);
  const bool surrogate = number >= 0xD800 && number <= 0xDFFF;
  if (overlong || surrogate || number > 0x10FFFF) return {};
  return {number, bytes};
}

template <class String>
void append_code_point(String& text, std::uint32_t number) {
  if (number < 0x80) return text.push_back(static_cast<char>(number));
  unsigned following = number < 0x800 ? 1 : number < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80U >> following | number >> 6 * following));
  while (following-- > 0) {
    text.push_back(static_cast<char>(0x80 | (number >> 6 * following & 0x3F)));
  }
}

inline bool is_ascii(std::string_view text) {
  std::uint64_t seen = 0;
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    __builtin_memcpy(&word, text.data() + at, sizeof word);
    seen |= word;
  }
  for (; at < text.size(); ++at) seen |= static_cast<unsigned char>(text[at]);
  return (seen & 0x8080808080808080U) == 0;
}

}  // namespace vigil::detail

#endif  // VIGIL_MONITOR_CODE_POINTS_H
