// Vector loops over the times and the lines of a batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace vigil::trace {

/// As std::iota.
void count_from(std::int64_t first, std::span<std::int64_t> numbers);

/// How many of the first numbers are in order.
std::size_t count_in_order(std::span<const std::int64_t> numbers);

}  // namespace vigil::trace
