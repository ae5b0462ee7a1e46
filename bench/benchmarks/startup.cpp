#include <cstdint>
#include <optional>
#include <string>

#include "baselines/response_monitor.h"
#include "benchmarks/benchmarks.h"
#include "workloads/metrics.h"

namespace vigil::bench {
namespace {

constexpr std::int64_t kRows = 500;

constexpr std::string_view kFourMore = R"(
require Cool: Globally, it is never the case that {cpu > 99}.
require Loaded: Globally, if {status = 503} holds then it must be the case that {cpu > 90} has occurred within 50ms.
require Light: After {status = 429} until {instances >= 8}, it is always the case that {latency < 2000} holds.
formula Recovers: always (status >= 500 -> eventually[0, 100ms] (service = "api" and status = 200));
)";

/// Counts their violations.
class FourMore {
 public:
  void step(const Metrics& row) {
    if (row.cpu_tenths > 99'0) ++cool_;
    if (row.cpu_tenths > 90'0) last_busy_ = row.ts;
    if (row.status == 503 && !(last_busy_ && row.ts - *last_busy_ <= 50)) ++loaded_;
    throttled_ = (throttled_ || row.status == 429) && row.instances < 8;
    if (throttled_ && row.latency_hundredths >= 2000'00) ++light_;
    recovers_.step(row.ts, row.status >= 500, row.service == "api" && row.status == 200);
  }

  void add_to(Answer& answer) const {
    answer.violations.insert(answer.violations.end(),
                             {cool_, loaded_, light_, recovers_.violations()});
  }

 private:
  std::int64_t cool_ = 0;
  std::int64_t loaded_ = 0;
  std::int64_t light_ = 0;
  ResponseMonitor recovers_{100};
  std::optional<std::int64_t> last_busy_;
  bool throttled_ = false;
};

}  // namespace

std::vector<Result> startup(const Settings& settings) {
  const auto spec = write_file(settings.folder / "five.vigil", scaling_spec().append(kFourMore));
  Answer answer;
  const auto trace = write_file(settings.folder / "metrics.csv", [&](Output& file) {
    FourMore more;
    answer = write_metrics(file, Format::Csv, kRows, [&](const Metrics& row) { more.step(row); });
    more.add_to(answer);
  });

  const auto run_with = [&](const std::string& cache) {
    return check_once(settings, spec, trace, answer, {"--cache-dir", settings.folder / cache});
  };
  // A cold run finds no folder, and so pays for making one and writing its entry.
  int cold_runs = 0;
  run_with("warm");
  const std::vector<Cost> costs =
      take_turns(settings, {[&] { return run_with("cold" + std::to_string(++cold_runs)); },
                            [&] { return run_with("warm"); }});
  const std::string what = "five properties, " + spell_rows(kRows);
  return {{what, costs[0], "", Target{"under 50 ms", costs[0].seconds < 0.05}},
          {what + ", cached", costs[1], "", Target{"under 20 ms", costs[1].seconds < 0.02}}};
}

}  // namespace vigil::bench
