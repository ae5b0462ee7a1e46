// Finds out whether a monitor goes faster with workers than without.
//
// Note [Pace]. Workers may have to share their cores with the reader's threads, or with other
// programs, so nothing short of a trial tells. Batches are timed in rounds, the reading between
// them included. Now and then a round goes the other way, which is kept if it was faster. A trial
// that fails puts off the next for longer.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace vigil::run {

class Pace {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// Whether the next batch should be spread.
  [[nodiscard]] bool spreads() const { return spreads_; }
  /// The work that could be spread, on a batch of so many rows, took from `start` to `end`.
  void note(std::size_t rows, Time start, Time end);

 private:
  void judge(std::chrono::nanoseconds elapsed);

  bool spreads_ = false;
  std::optional<double> to_beat_;  ///< During a trial, the nanoseconds for a row before it.
  int rounds_to_trial_ = 1;
  int patience_ = 2;
  // Of the round.
  std::optional<Time> start_;
  std::chrono::nanoseconds busy_{};
  std::size_t rows_ = 0;
  std::int64_t batches_ = 0;
};

}  // namespace vigil::run
