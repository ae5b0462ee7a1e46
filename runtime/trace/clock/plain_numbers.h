// The fast path for a clock of numbers: digits, and perhaps a point and more digits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vigil/monitor/types.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/fields/numbers.h"

namespace vigil::trace {

class PlainNumbers {
 public:
  /// `origin` is the first row's time, in ticks since the clock's own zero.
  PlainNumbers(std::int64_t ticks_per_number, Int128 origin);

  /// Reads up to `count` cells, from Spans or a CellRun, and gives how many came before the first
  /// that it declines. It may write the times of later ones among them too.
  template <class Source>
  std::size_t read(Source cells, std::size_t count, Ticks* times);

 private:
  [[nodiscard]] bool read_whole(const Cell& cell, Ticks& time) const;
  [[nodiscard]] bool read_decimal(const Cell& cell, Ticks& time) const;

  std::int64_t per_number_;
  Int128 origin_;
  /// For each number of decimals. The factor is 0 if the last is no whole number of ticks.
  std::array<TickRequest, 10> requests_;
  Block block_;
};

}  // namespace vigil::trace
