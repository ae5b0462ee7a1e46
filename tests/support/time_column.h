// The clock of a random trace.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "support/random_numbers.h"
#include "support/random_trace.h"

namespace vigil::testing {

/// Keeps a spec and a trace that are made from one seed from drawing the same numbers.
inline constexpr std::uint64_t kTraceStream = 0x9E3779B97F4A7C15;

class TimeColumn {
 public:
  TimeColumn(Clock clock, Random& random)
      : clock_(clock == Clock::Any ? random.pick({Clock::Rows, Clock::Integers, Clock::Decimals})
                                   : clock),
        tenths_(10 * random.pick({0, 0, 1000, -7, -150})),
        repeat_odds_(random.pick({1, 2, 5, 1000})),
        jump_odds_(random.pick({10, 100, 100'000})) {}

  [[nodiscard]] std::string header() const { return clock_ == Clock::Rows ? "" : "time,"; }

  /// With its comma; nothing if there is no clock.
  std::string next_cell(Random& random) {
    if (clock_ == Clock::Rows) return "";
    std::string cell = (tenths_ < 0 ? "-" : "") + std::to_string(std::abs(tenths_) / 10);
    if (tenths_ % 10 != 0) cell += "." + std::to_string(std::abs(tenths_) % 10);
    tenths_ += step(random);
    return cell + ",";
  }

 private:
  std::int64_t step(Random& random) const {
    if (random.one_in(jump_odds_)) return 10 * random.pick({5, 20, 64, 129, 1000});
    // Odds of 1 would stop the clock; they stand for bursts that can fill a whole word of rows.
    if (repeat_odds_ == 1 ? !random.one_in(40) : random.one_in(repeat_odds_)) return 0;
    if (clock_ == Clock::Decimals) return random.pick({1, 2, 5, 5, 10, 15});
    return 10 * random.pick({1, 1, 1, 1, 2, 3});
  }

  Clock clock_;
  std::int64_t tenths_;
  int repeat_odds_;
  int jump_odds_;
};

}  // namespace vigil::testing
