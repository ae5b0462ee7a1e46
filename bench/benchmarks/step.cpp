// The race is a program of its own, in step/, since it is compiled with the emitted monitors.
#include <fmt/format.h>

#include <sstream>
#include <stdexcept>
#include <string>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {

std::vector<Result> step(const Settings& settings) {
  constexpr double kMostRatio = 1.2;
  const Run run = run_or_throw(
      settings, {VIGIL_STEP_RACE, std::to_string(settings.rows), std::to_string(settings.runs)});

  std::vector<Result> results;
  std::istringstream lines(run.output);
  double emitted = 0;
  double by_hand = 0;
  std::string name;
  while (lines >> emitted >> by_hand >> std::ws && std::getline(lines, name)) {
    const double ratio = emitted / by_hand;
    results.push_back({name, std::nullopt,
                       fmt::format("{:.2f} ns a row, {:.2f} times by hand", emitted, ratio),
                       Target{fmt::format("at most {} times", kMostRatio), ratio <= kMostRatio}});
  }
  if (results.empty()) throw std::runtime_error("step_race printed no times");
  return results;
}

}  // namespace vigil::bench
