// How long a search may go on, and the ways in which it can stop short.
#pragma once

#include <chrono>
#include <functional>
#include <stdexcept>

namespace vigil::solver {

/// Z3 is absent, has died or has refused a command. The message is for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The budget ran out, or the work was cancelled.
class OutOfTime : public std::runtime_error {
 public:
  OutOfTime() : std::runtime_error("the time ran out") {}
};

struct Budget {
  using Clock = std::chrono::steady_clock;

  Clock::time_point deadline = Clock::time_point::max();
  std::function<bool()> cancelled = {};

  static Budget of(Clock::duration length) { return {Clock::now() + length}; }

  [[nodiscard]] bool is_spent() const {
    return Clock::now() >= deadline || (cancelled && cancelled());
  }
  void heed() const {
    if (is_spent()) throw OutOfTime();
  }
};

}  // namespace vigil::solver
