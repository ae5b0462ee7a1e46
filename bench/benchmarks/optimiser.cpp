// These run in a program of their own, from optimiser/.
#include <string>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {

std::vector<Result> in_process(const Settings& settings, const std::string& name) {
  return results_in(
      run_or_throw(settings, {VIGIL_OPTIMISER_BENCH, name, std::to_string(settings.rows),
                              std::to_string(settings.runs), settings.is_quick ? "quick" : "full"})
          .output);
}

std::vector<Result> passes(const Settings& settings) { return in_process(settings, "passes"); }

std::vector<Result> handwritten(const Settings& settings) {
  return in_process(settings, "handwritten");
}

}  // namespace vigil::bench
