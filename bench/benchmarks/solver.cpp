// `vigil example` on each sentence of the catalogue. A time counts only if `vigil check` gives the
// trace the verdict that was asked for.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "benchmarks/benchmarks.h"
#include "workloads/catalogue.h"

namespace vigil::bench {
namespace {

Cost cost_of_example(const Settings& settings, const Sentence& sentence, bool violating) {
  const std::string trace = settings.folder / "example.jsonl";
  std::vector<std::string> command{settings.vigil, "example", "-e", sentence.text, "-o", trace};
  if (violating) command.emplace_back("--violating");
  const Cost cost = run_or_throw(settings, command).cost;
  const Run check =
      run_program({settings.vigil, "check", "-e", sentence.text, trace, "--fail-on", "vacuous"},
                  settings.folder);
  if (check.status != (violating ? 1 : 0) || (violating && !check.output.starts_with("✗"))) {
    throw std::runtime_error("a wrong example for " + sentence.name);
  }
  return cost;
}

Result slowest_example(const Settings& settings, bool violating) {
  std::vector<std::pair<Cost, std::string>> runs;
  for (std::size_t i = 0; i < catalogue_size(); ++i) {
    const Sentence sentence = catalogue_entry(i);
    runs.emplace_back(cost_of_example(settings, sentence, violating), sentence.name);
  }
  std::ranges::sort(runs, {}, [](const auto& run) { return run.first.seconds; });
  const auto& [slowest, name] = runs.back();
  return {fmt::format("the slowest {} of {} sentences, run once each: {}",
                      violating ? "counter-example" : "example", runs.size(), name),
          slowest, fmt::format("median {:.2f} s", runs[runs.size() / 2].first.seconds),
          Target{"under 1 s", slowest.seconds < 1}};
}

}  // namespace

std::vector<Result> examples(const Settings& settings) {
  return {slowest_example(settings, false), slowest_example(settings, true)};
}

}  // namespace vigil::bench
