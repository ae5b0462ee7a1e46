// How much of a resource there is, or is used. Decimal, so that 0.1 and 0.2 fit in 0.3.
#pragma once

#include <compare>
#include <string>

#include "vigil/trace/duration.h"

namespace vigil::features {

struct Amount {
  trace::Int128 billionths = 0;

  auto operator<=>(const Amount&) const = default;
  friend Amount operator+(Amount a, Amount b) { return {a.billionths + b.billionths}; }
  friend Amount operator-(Amount a, Amount b) { return {a.billionths - b.billionths}; }
};

/// Exact, and a valid number in JSON: `50`, `0.3`.
std::string to_string(Amount amount);

}  // namespace vigil::features
