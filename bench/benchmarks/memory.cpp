#include <fmt/format.h>

#include <cstdint>

#include "benchmarks/benchmarks.h"
#include "workloads/metrics.h"

namespace vigil::bench {

std::vector<Result> memory(const Settings& settings) {
  constexpr double kNoise = 1.05;
  constexpr double kMostMegabytes = 150;

  const auto spec = write_file(settings.folder / "scaling.vigil", scaling_spec());
  const auto stream = [&](std::int64_t rows) {
    const Cost cost = stream_to_vigil(
        settings, spec, [&](Output& pipe) { return write_metrics(pipe, Format::Csv, rows); });
    return Result{spell_rows(rows) + " of CSV, piped at the generator's pace", cost};
  };
  const Result shorter = stream(settings.rows);
  Result longer = stream(10 * settings.rows);

  const double ratio = longer.cost->peak_megabytes / shorter.cost->peak_megabytes;
  longer.figure = fmt::format("{:.2f} times the memory", ratio);
  longer.target = {fmt::format("no growth: at most {} times; under {} MB", kNoise, kMostMegabytes),
                   ratio <= kNoise && longer.cost->peak_megabytes < kMostMegabytes};
  return {shorter, longer};
}

}  // namespace vigil::bench
