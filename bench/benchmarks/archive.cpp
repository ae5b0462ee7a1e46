// The setting of ParTraP's paper: a few properties on many short traces.
#include <fmt/format.h>

#include <filesystem>

#include "benchmarks/benchmarks.h"
#include "workloads/operations.h"

namespace vigil::bench {

std::vector<Result> archive(const Settings& settings) {
  constexpr double kMostSeconds = 0.3;

  const auto spec = write_file(settings.folder / "operations.partrap", kOperationsSpec);
  const auto folder = settings.folder / "operations";
  std::filesystem::create_directory(folder);
  const Answer answer = write_operations(folder);

  const Cost cost = time_in_turns(settings, spec, folder, answer, {{{"--threads", "1"}}}).front();
  return {{fmt::format("{} properties on {} traces, {} in all", answer.violations.size(),
                       kOperations, spell_rows(answer.rows)),
           cost, fmt::format("{:.3f} s", cost.seconds),
           Target{fmt::format("under {} s", kMostSeconds), cost.seconds < kMostSeconds}}};
}

}  // namespace vigil::bench
