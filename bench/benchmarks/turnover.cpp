// Keys that open and close, with as many live at any time. A key may go because it is back in its
// first state, or because `until` or `idle` completes it.
#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "benchmarks/benchmarks.h"
#include "workloads/exchanges.h"

namespace vigil::bench {

std::vector<Result> turnover(const Settings& settings) {
  constexpr double kNoise = 1.05;

  std::vector<Result> results;
  const auto compare = [&](std::string_view how, const std::string& second_property) {
    const auto stream = [&](std::int64_t total) {
      const Exchanges exchanges{total};
      const auto spec = write_file(settings.folder / "turnover.vigil",
                                   reply_spec(exchanges.deadline) + second_property);
      const Cost cost = stream_to_vigil(settings, spec, [&](Output& pipe) {
        Answer answer = write_exchanges(pipe, exchanges);
        if (!second_property.empty()) answer.violations.push_back(0);
        return answer;
      });
      return Result{fmt::format("{} keys, {} live, {}", total, exchanges.live, how), cost};
    };
    const Result fewer = stream((settings.rows + 9) / 10);
    Result more = stream(settings.rows);

    const double ratio = more.cost->peak_megabytes / fewer.cost->peak_megabytes;
    more.figure = fmt::format("{:.2f} times the memory", ratio);
    more.target = {fmt::format("no growth: at most {} times", kNoise), ratio <= kNoise};
    results.insert(results.end(), {fewer, more});
  };
  const auto asked_once = [](std::string_view ending) {
    return fmt::format("require Once per id {}: {{\"request\"}} holds on at most 1 rows.\n",
                       ending);
  };
  compare("which settle", "");
  compare("ended by `until`", asked_once("until {\"reply\"}"));
  compare("ended by `idle`", asked_once("idle 50ms"));
  return results;
}

}  // namespace vigil::bench
