// How a trace's clock maps to ticks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "vigil/monitor/types.h"
#include "vigil/trace/duration.h"

namespace vigil::trace {

struct TimeBase {
  enum class Kind : std::uint8_t { Rows, Numbers, Dates };
  Kind kind = Kind::Rows;
  std::string field;  ///< As the trace spells it; empty for Rows.
  /// The unit of a clock of Numbers, if it is known. Then, as for Dates, a tick is a nanosecond.
  std::optional<TimeUnit> unit;
  /// Ticks in 1 of the clock's own numbers. For an unknown unit, a power of ten up to 10^9.
  std::int64_t ticks_per_number = 1;
  /// The first row's time: in the clock's own numbers, or for Dates in seconds since 1970 UTC.
  Decimal origin;
  bool is_time_of_day = false;  ///< For Dates: the format has no date.
};

/// A time as the trace would write it: `112`, `0.25`, `2024-03-31T00:59:30Z`.
std::string format_time(const TimeBase& base, Ticks time);

}  // namespace vigil::trace
