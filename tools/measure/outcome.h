// What a monitor found of a property: all that no pass may change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "vigil/monitor/violation.h"

namespace vigil::measure {

struct Violations {
  std::int64_t count = 0;
  RowNumber first = kNoRow;
  std::uint64_t digest = 0;  ///< Of their rows, in any order.

  void add(RowNumber row, std::int64_t copies) {
    const auto mixed = static_cast<std::uint64_t>(row + 1) * 0x9E3779B97F4A7C15U;
    digest += mixed ^ (mixed >> 32);
    count += copies;
    if (row < first) first = row;
  }
};

struct Outcome {
  Violations closed;  ///< If the trace is complete.
  Violations open;    ///< If more rows may come.
  std::int64_t pending = 0;
  std::int64_t triggers = 0;
};

/// How much of an Outcome a monitor was compiled to get right.
enum class Exact : std::uint8_t { First, Counts, Rows };

/// Such as `its violations are 3 and 4`. Nothing if they agree.
std::optional<std::string> difference(const Outcome& a, const Outcome& b, Exact exact);

}  // namespace vigil::measure
