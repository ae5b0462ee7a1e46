// It runs in a program of its own, from changes/, which links the library.
#include <string>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {

std::vector<Result> changes(const Settings& settings) {
  std::vector<Result> results;
  for (const char* part : {"memory", "checked", "pause", "keys", "rate"}) {
    const Run run =
        run_or_throw(settings, {VIGIL_CHANGES_BENCH, part, std::to_string(settings.rows),
                                settings.is_quick ? "quick" : "full"});
    for (Result& result : results_in(run.output)) results.push_back(std::move(result));
  }
  return results;
}

}  // namespace vigil::bench
