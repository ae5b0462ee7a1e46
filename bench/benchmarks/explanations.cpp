// What it costs to be ready to explain a violation that never comes. `--show 0` keeps no rows and
// tracks no clues.
#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <string>

#include "benchmarks/benchmarks.h"
#include "workloads/exchanges.h"
#include "workloads/metrics.h"

namespace vigil::bench {
namespace {

namespace fs = std::filesystem;

constexpr double kMostPercent = 5;

void compare_reports(const Settings& settings, std::string_view name, const std::string& spec_text,
                     const fs::path& trace, std::int64_t rows, std::vector<Result>& results) {
  const fs::path spec = write_file(settings.folder / "holds.vigil", spec_text);
  for (const bool piped : {false, true}) {
    // With an open end, the last requests are no violations.
    const std::vector<Cost> costs =
        time_in_turns(settings, spec, trace, {rows, {0}},
                      {{{"--end", "open", "--show", "0"}, piped}, {{"--end", "open"}, piped}});
    const std::string what =
        fmt::format("{}, {} from a {}", name, spell_rows(rows), piped ? "pipe" : "file");
    const double percent = 100 * (costs[1].seconds / costs[0].seconds - 1);
    results.push_back({what + ", `--show 0`", costs[0]});
    results.push_back({what, costs[1], fmt::format("{:+.1f}% time", percent),
                       Target{fmt::format("under {}%", kMostPercent), percent < kMostPercent}});
  }
}

}  // namespace

std::vector<Result> explanations(const Settings& settings) {
  std::vector<Result> results;
  const fs::path trace = settings.folder / "trace.csv";

  write_file(trace, [&](Output& file) { write_metrics(file, Format::Csv, settings.rows); });
  compare_reports(settings, "no keys", scaling_spec(10 * kDeadlineMs), trace, settings.rows,
                  results);

  Exchanges exchanges{.total = (settings.rows + 1) / 2};
  exchanges.deadline *= 10;
  write_file(trace, [&](Output& file) { write_exchanges(file, exchanges); });
  compare_reports(settings, fmt::format("{} live keys", exchanges.live),
                  reply_spec(exchanges.deadline), trace, 2 * exchanges.total, results);
  return results;
}

}  // namespace vigil::bench
