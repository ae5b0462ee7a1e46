// What a window makes of the numbers in it, which come oldest first.
#pragma once

#include <span>

#include "vigil/monitor/value.h"

namespace vigil::reference {

/// Exact, and then rounded once. An integer if all of them are, and it fits.
Value sum_of(std::span<const Value> numbers);

/// These are missing if there are no numbers. Of an integer and a float that tie, the older wins.
Value average_of(std::span<const Value> numbers);
Value least_of(std::span<const Value> numbers);
Value greatest_of(std::span<const Value> numbers);

}  // namespace vigil::reference
