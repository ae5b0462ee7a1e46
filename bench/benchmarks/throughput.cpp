#include <fmt/format.h>

#include <filesystem>

#include "benchmarks/benchmarks.h"
#include "workloads/metrics.h"

namespace vigil::bench {
namespace {

namespace fs = std::filesystem;

struct Workload {
  std::string name;
  fs::path trace;
  Answer answer;

  [[nodiscard]] double megabytes_a_second(Cost cost) const {
    return static_cast<double>(fs::file_size(trace)) / 1e6 / cost.seconds;
  }

  [[nodiscard]] Result result(std::string_view contestant, Cost cost) const {
    return {fmt::format("{}, {} of {}", contestant, spell_rows(answer.rows), name), cost,
            fmt::format("{:.0f} MB/s, {:.1f} M rows/s", megabytes_a_second(cost),
                        static_cast<double>(answer.rows) / 1e6 / cost.seconds)};
  }
};

Workload generate(const Settings& settings, Format format) {
  const bool csv = format == Format::Csv;
  Workload workload{csv ? "CSV" : "JSON Lines"};
  workload.trace = write_file(
      settings.folder / (csv ? "metrics.csv" : "metrics.jsonl"),
      [&](Output& file) { workload.answer = write_metrics(file, format, settings.rows); });
  return workload;
}

Result check(const Settings& settings, const Workload& workload, double target) {
  const fs::path spec = write_file(settings.folder / "scaling.vigil", scaling_spec());
  const Cost cost = time_vigil(settings, spec, workload.trace, workload.answer);
  Result result = workload.result("vigil", cost);
  result.target = {fmt::format("at least {} MB/s", target),
                   workload.megabytes_a_second(cost) >= target};
  return result;
}

Result count_lines(const Settings& settings, const Workload& workload, std::int64_t lines) {
  return workload.result("`wc -l`", time_counter(settings, {"wc", "-l", workload.trace}, lines));
}

}  // namespace

std::vector<Result> throughput(const Settings& settings) {
  const Workload csv = generate(settings, Format::Csv);
  const Workload json = generate(settings, Format::JsonLines);

  const Result from_csv = check(settings, csv, 800);
  const Result from_json = check(settings, json, 1000);
  const Cost by_hand =
      time_counter(settings, {settings.simdjson_monitor, json.trace}, json.answer.violations[0]);

  Result baseline = json.result("simdjson by hand", by_hand);
  const double speedup = by_hand.seconds / from_json.cost->seconds;
  baseline.figure += fmt::format("; vigil is {:.2f} times as fast", speedup);
  baseline.target = {"vigil is faster", speedup > 1};

  return {from_csv, count_lines(settings, csv, settings.rows + 1), from_json, baseline,
          count_lines(settings, json, settings.rows)};
}

}  // namespace vigil::bench
