// What ends a stored session, and a checkpoint.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vigil::run {

inline constexpr std::size_t kSumBytes = 4;

/// The CRC-32, with its lowest byte first.
std::string sum_of(std::string_view bytes);

}  // namespace vigil::run
