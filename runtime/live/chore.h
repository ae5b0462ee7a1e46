// Work that recurs, and whose cost grows with the monitor's state.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace vigil::live {

using Instant = std::chrono::steady_clock::time_point;

/// It rests long enough between turns to take a tenth of the time at most.
class Chore {
 public:
  explicit Chore(std::chrono::nanoseconds least_rest = {}) : least_rest_(least_rest) {}

  void want() { is_wanted_ = true; }
  [[nodiscard]] bool is_wanted() const { return is_wanted_; }
  [[nodiscard]] std::optional<Instant> due() const {
    return is_wanted_ ? std::optional(rested_) : std::nullopt;
  }

  template <class Work>
  void do_if_due(Work work) {
    if (!is_wanted_) return;
    const Instant start = Instant::clock::now();
    if (start < rested_) return;
    is_wanted_ = false;
    work();
    rested_ = start + std::max(least_rest_, 10 * (Instant::clock::now() - start));
  }

 private:
  std::chrono::nanoseconds least_rest_;
  bool is_wanted_ = false;
  Instant rested_ = {};
};

}  // namespace vigil::live
