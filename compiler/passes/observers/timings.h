// How long each pass took, among the other steps of a compilation.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "vigil/passes/driver.h"

namespace vigil::passes {

class Timings : public Observer {
 public:
  void after(const Pass& pass, const automata::Obligations& output, const Record& record) override;
  void after(const Pass& pass, const automata::Module& output, const Record& record) override;

  /// Times a step that is no pass, and gives its result.
  template <class Step>
  auto time(const std::string& name, const Step& step) {
    const Clock::time_point start = Clock::now();
    auto result = step();
    steps_.emplace_back(name, Clock::now() - start);
    return result;
  }

  /// A line for each step, in order. The total is the time since this was made, so what is left
  /// over has a line too: verifying, observing and printing.
  [[nodiscard]] std::string text() const;

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  std::vector<std::pair<std::string, std::chrono::nanoseconds>> steps_;
};

}  // namespace vigil::passes
