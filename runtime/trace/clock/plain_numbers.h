// The fast path for a clock of numbers: digits, and perhaps a point and more digits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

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
  std::size_t read(Source cells, std::size_t count, Ticks* times) const;

 private:
  [[nodiscard]] bool read_decimal(const Cell& cell, Ticks& time) const;
  [[nodiscard]] std::optional<TickRequest> request_like(const Cell& sample) const;

  std::int64_t per_number_;
  Int128 origin_;
  /// The ticks in the last digit of a number with so many decimals; 0 if that is not a whole
  /// number.
  std::array<std::uint64_t, 10> per_digit_{};
};

}  // namespace vigil::trace
