// How long a large specification takes from its text to machine code.
#include <fmt/core.h>

#include <algorithm>

#include "optimiser/optimiser.h"
#include "vigil/passes/catalogue.h"
#include "workloads/catalogue.h"

namespace vigil::bench::optimiser {
namespace {

/// As `vigil check` compiles for a large input.
double seconds_to_compile(const std::string& text, int level, bool may_tune_later) {
  const double start = measure::cpu_seconds();
  const pipeline::Checker checker = pipeline::compile(
      spec_of(text),
      {.passes = passes::Pipeline{passes::at_level(level)}, .may_tune_later = may_tune_later});
  return measure::cpu_seconds() - start;
}

Result compile_many(int properties, int most_seconds, int runs) {
  const std::string text = varied_spec(properties);
  double best = 1e9;
  for (int run = 0; run < runs; ++run) best = std::min(best, seconds_to_compile(text, 2, true));
  return {
      fmt::format("{} properties, the JIT at -O2", properties), std::nullopt,
      fmt::format("{:.2f} s to the first row; {:.2f} s with no passes; {:.2f} s if tuned at once",
                  best, seconds_to_compile(text, 0, true), seconds_to_compile(text, 2, false)),
      Target{fmt::format("under {} s", most_seconds), best < most_seconds}};
}

}  // namespace

std::vector<Result> compile(const Scale& scale) {
  if (scale.is_quick) return {compile_many(100, 1, 1)};
  return {compile_many(100, 1, scale.runs), compile_many(1000, 10, std::min(scale.runs, 2))};
}

}  // namespace vigil::bench::optimiser
