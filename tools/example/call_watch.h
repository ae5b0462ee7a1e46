// Notices code from outside that outlasts the budget. No search can stop such code.
#pragma once

#include <functional>
#include <string>
#include <thread>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"

namespace vigil::example {

class CallWatch {
 public:
  /// Wraps the code of each function. If one call is still running a second after the deadline,
  /// `on_stuck` gets a printable sentence about it, on another thread.
  CallWatch(logic::Spec& spec, solver::Budget::Clock::time_point deadline,
            std::function<void(const std::string&)> on_stuck);

 private:
  std::jthread watcher_;
};

}  // namespace vigil::example
