// The scalars that monitors and their hosts exchange.
#ifndef VIGIL_MONITOR_TYPES_H
#define VIGIL_MONITOR_TYPES_H

#include <cstdint>

namespace vigil {

/// A time or a length of time. What one tick is worth is settled when a trace opens.
using Ticks = std::int64_t;

inline constexpr Ticks kNever = INT64_MAX;

/// A row's place in the order in which the monitor saw the rows, from 0.
using RowNumber = std::int64_t;

/// The ages that an interval admits, both ends included. It is empty if `upper < lower`.
struct TickRange {
  Ticks lower = 0;
  Ticks upper = INT64_MAX;
};

/// Whether a trace is complete, or more rows may come.
enum class End : std::uint8_t { Closed, Open };

}  // namespace vigil

#endif  // VIGIL_MONITOR_TYPES_H
