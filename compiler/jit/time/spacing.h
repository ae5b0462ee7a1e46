// Tells rows that are evenly spaced in time, among which an interval is a number of rows.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vigil/monitor/types.h"

namespace vigil::jit {

/// The time from each row to the next, if that is always the same; else 0. Requires two rows.
Ticks spacing_of(std::span<const Ticks> times);

/// The distances in rows whose ages the range admits, none being more than `most`.
inline TickRange in_rows(TickRange ages, Ticks spacing, std::int64_t most) {
  if (spacing != 1) {
    ages = {ages.lower / spacing + (ages.lower % spacing != 0 ? 1 : 0),
            ages.upper < 0 ? -1 : ages.upper / spacing};
  }
  return {ages.lower, std::min(ages.upper, most)};
}

/// Two sets of powers of two. To take each stride or leave it gives each distance up to a width.
struct Strides {
  std::int64_t doubling;
  std::int64_t rest;
};

inline Strides strides_of(std::int64_t width) {
  const auto doubling =
      static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(width) + 1) - 1);
  return {doubling, width - doubling};
}

}  // namespace vigil::jit
