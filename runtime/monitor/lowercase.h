// `lower`: Unicode's simple mapping, one code point for one, in no particular language.
#ifndef VIGIL_MONITOR_LOWERCASE_H
#define VIGIL_MONITOR_LOWERCASE_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "capitals.h"
#include "code_points.h"
#include "value.h"

namespace vigil {

class Lowercase {
 public:
  /// Missing for anything but a text. Invalid bytes stay as they are. The result is the argument
  /// itself if nothing changes, and otherwise valid until the next call.
  Value of(Value value) {
    if (value.tag != Tag::Text) return {};
    const std::string_view text = value.text();
    return detail::is_ascii(text) ? of_ascii(text) : of_unicode(text);
  }

 private:
  static constexpr bool is_ascii_capital(char c) { return c >= 'A' && c <= 'Z'; }

  static std::uint32_t small(std::uint32_t letter) {
    if (letter < 0x80) return is_ascii_capital(static_cast<char>(letter)) ? letter | 0x20 : letter;
    const detail::Capitals* next = std::partition_point(
        std::begin(detail::kCapitals), std::end(detail::kCapitals),
        [letter](const detail::Capitals& range) { return range.first <= letter; });
    if (next == std::begin(detail::kCapitals)) return letter;
    const detail::Capitals& range = next[-1];
    const std::uint32_t offset = letter - range.first;
    if (offset > range.reach || offset % range.step != 0) return letter;
    return letter + static_cast<std::uint32_t>(range.shift);
  }

  /// Lowers eight ASCII characters at once. Neither sum carries from one byte to the next.
  static void lower_eight(char* letters) {
    constexpr std::uint64_t kEach = 0x0101010101010101;
    std::uint64_t word = 0;
    __builtin_memcpy(&word, letters, sizeof word);
    const std::uint64_t from_a = word + (0x80 - 'A') * kEach;
    const std::uint64_t past_z = word + (0x7F - 'Z') * kEach;
    word |= (from_a & ~past_z & 0x80 * kEach) >> 2;
    __builtin_memcpy(letters, &word, sizeof word);
  }

  std::string_view of_ascii(std::string_view text) {
    if (std::none_of(text.begin(), text.end(), [](char c) { return is_ascii_capital(c); })) {
      return text;
    }
    lowered_ = text;
    char* letters = lowered_.data();
    std::size_t at = 0;
    for (; at + 8 <= text.size(); at += 8) lower_eight(letters + at);
    for (; at < text.size(); ++at)
      letters[at] = static_cast<char>(small(static_cast<unsigned char>(text[at])));
    return lowered_;
  }

  std::string_view of_unicode(std::string_view text) {
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
      const auto [letter, bytes] = detail::code_point_at(text, at);
      if (const std::uint32_t lower = small(letter); lower != letter) {
        if (copied == 0) lowered_.clear();
        lowered_.append(text.data() + copied, at - copied);
        detail::append_code_point(lowered_, lower);
        copied = at + bytes;
      }
      at += bytes > 0 ? bytes : 1;
    }
    if (copied == 0) return text;
    return lowered_.append(text.data() + copied, text.size() - copied);
  }

  std::string lowered_;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_LOWERCASE_H
