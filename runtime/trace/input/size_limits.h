// The sizes past which a trace is refused.
#pragma once

#include <cstddef>

namespace vigil::trace {

inline constexpr std::size_t kLongestRow = std::size_t{16} << 20;

/// Levels of JSON objects and arrays, the row's own included.
inline constexpr int kDeepestNesting = 128;

/// Note: Padding. Every buffer that holds a trace's text can be read this far past its end, so
/// that loops load whole words and vectors without testing bounds. After the input's window the
/// padding is zeros, which no grammar accepts, so a scan also stops there by itself.
inline constexpr std::size_t kPadding = 128;

}  // namespace vigil::trace
