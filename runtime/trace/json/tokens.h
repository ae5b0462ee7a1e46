// JSON's numbers and escapes. All text here must be followed by a byte that ends it.
#pragma once

#include <cstdint>
#include <string_view>

#include "vigil/trace/fields/arena.h"

namespace vigil::trace {

/// The end of the JSON number at `at`, or null if there is none.
const char* end_of_number(const char* at);

/// The value of four hexadecimal digits, or a negative number.
std::int32_t read_hex4(const char* at);

constexpr bool is_high_surrogate(std::int32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
constexpr bool is_low_surrogate(std::int32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }

/// Requires the padded inside of a valid string.
std::string_view unescape(std::string_view text, Arena& arena);

}  // namespace vigil::trace
