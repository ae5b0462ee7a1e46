// The words of the automata's text, which its printer and its reader share.
#pragma once

#include <array>
#include <string_view>

namespace vigil::automata::words {

inline constexpr int kVersion = 1;

template <std::size_t kCount>
using List = std::array<std::string_view, kCount>;

// Each is in the order of its enum.
inline constexpr List<3> kDetails{"first", "count", "each"};
inline constexpr List<4> kSorts{"flag", "count", "time", "row"};
inline constexpr List<3> kRoles{"state", "scratch", "shared"};
inline constexpr List<6> kExtents{"unlimited", "window", "ripening", "runs", "lag", "fixed"};
inline constexpr List<4> kPhases{"idle", "peek", "take", "finish"};
inline constexpr List<3> kCodes{"branches", "table", "words"};
inline constexpr List<3> kEndings{"closed", "best", "worst"};
inline constexpr List<6> kCauses{"row", "deadline", "interrupted", "occurred", "later", "end"};
inline constexpr List<3> kStrategies{"at_end", "promptly", "waiting"};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Any character past ASCII counts as one.
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

/// What a backslash stands for in a string, and the letter that follows it.
inline constexpr std::string_view kEscaped = "\\\"\n\r\t";
inline constexpr std::string_view kEscapes = "\\\"nrt";

}  // namespace vigil::automata::words
