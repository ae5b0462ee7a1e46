// Comparisons of values. Every one is false if a side is missing.
#pragma once

#include <compare>

#include "vigil/monitor/value.h"

namespace vigil::reference {

/// Orders two numbers exactly, or two texts byte by byte. Any other pair is unordered.
std::partial_ordering order(Value a, Value b);

/// A Boolean equals 0 or 1. Lists and records compare item by item, missing items being equal.
bool equal(Value a, Value b);

/// Beside a number or a Boolean, text such as `NA` is missing, so neither equal nor unequal.
bool unequal(Value a, Value b);

}  // namespace vigil::reference
