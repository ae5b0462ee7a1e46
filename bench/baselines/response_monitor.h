// `trigger -> eventually[0, bound] reply`, as one would write it by hand.
#pragma once

#include <cstdint>
#include <deque>
#include <iterator>

namespace vigil::bench {

class ResponseMonitor {
 public:
  explicit ResponseMonitor(std::int64_t bound) : bound_(bound) {}

  void step(std::int64_t time, bool trigger, bool reply) {
    for (; !deadlines_.empty() && deadlines_.front() < time; deadlines_.pop_front()) ++expired_;
    if (reply) {
      deadlines_.clear();
    } else if (trigger) {
      deadlines_.push_back(time + bound_);
    }
  }

  /// If the trace ends here.
  [[nodiscard]] std::int64_t violations() const { return expired_ + std::ssize(deadlines_); }

 private:
  std::int64_t bound_;
  std::deque<std::int64_t> deadlines_;
  std::int64_t expired_ = 0;
};

}  // namespace vigil::bench
