// The Timescales properties, as one would write them by hand.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>

#include "workloads/timescales.h"

namespace vigil::bench::timescales {

/// `left since[lower, upper] right`, on whole ticks.
class Since {
 public:
  explicit Since(Bounds bounds) : bounds_(bounds) {}

  bool step(std::int64_t time, bool left, bool right);

 private:
  Bounds bounds_;
  std::int64_t last_ = -1;    ///< With no lower bound: until when it holds.
  std::deque<Bounds> spans_;  ///< With one: when it holds, in order.
};

/// On rows that are one tick apart, a future operator is a past one with the trace reversed. So
/// for Tense::Future, the rows must come last first, though with times that rise.
class HandMonitor {
 public:
  /// Throws std::invalid_argument if no property has this name.
  HandMonitor(std::string_view name, Tense tense, Bounds bounds);

  void step(std::int64_t time, Row row) {
    time_ = time;
    const auto has = [row](char signal) { return (row & bit_of(signal)) != 0; };
    if (!body_(*this, has('p'), has('q'), has('r'), has('s'))) ++violations_;
  }

  [[nodiscard]] std::int64_t violations() const { return violations_; }

 private:
  using Body = bool (*)(HandMonitor&, bool p, bool q, bool r, bool s);
  static Body past(std::string_view name);
  static Body future(std::string_view name);

  // A body calls each of these on every row, or never.
  bool lately(bool right) { return lately_.step(time_, true, right); }
  bool since(bool left, bool right) { return since_.step(time_, left, right); }
  bool timed(bool left, bool right) { return timed_.step(time_, left, right); }
  bool closes(bool end, bool start);
  bool responds(bool p, bool s);

  Body body_;
  Since lately_;
  Since since_;
  Since timed_;
  Since overdue_;
  bool started_ = false;
  std::int64_t time_ = 0;
  std::int64_t violations_ = 0;
};

/// The rows on which the property's body is false.
std::int64_t violations_of(const Property& property, Tense tense, Bounds bounds,
                           std::span<const Row> rows);

}  // namespace vigil::bench::timescales
