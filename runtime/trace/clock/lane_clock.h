// Reads times as a settled Clock would, but for their order, and changes nothing (see Note: Lanes).
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/trace/clock/clock.h"
#include "vigil/trace/fields/sources.h"

namespace vigil::trace {

class LaneClock {
 public:
  /// Requires a clock that has read a row, and does not count rows.
  explicit LaneClock(const Clock& clock);

  /// `slots` has the cells of each slot. Gives how many of `count` rows come before the first that
  /// it declines.
  std::size_t read(std::span<const Cells> slots, std::size_t count, Ticks* times);

  /// So that what it has read has no say in what it declines.
  void forget() { shapes_.forget(); }

 private:
  bool read_row(std::span<const Cells> slots, std::size_t row, Ticks& time);

  std::vector<std::size_t> sources_;
  Ticks latest_;
  std::optional<PlainNumbers> numbers_;
  std::optional<Dates> dates_;
  Shapes shapes_;
  std::string joined_;
};

}  // namespace vigil::trace
