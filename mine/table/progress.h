// How a long step of mining says how far it is, and is told to stop.
#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

namespace vigil::mine {

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("mining was cancelled") {}
};

/// Either function may be empty. Both are called only on the thread that started the step.
struct Progress {
  std::function<void(std::string_view stage, double share)> report = {};
  std::function<bool()> is_cancelled = {};

  /// Says that this share of a stage, from 0 to 1, is done. Throws Cancelled.
  void step(std::string_view stage, double share) const {
    if (is_cancelled && is_cancelled()) throw Cancelled();
    if (report) report(stage, share);
  }
};

}  // namespace vigil::mine
