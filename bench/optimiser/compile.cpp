// How long a large specification takes from its text to machine code.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "optimiser/optimiser.h"
#include "workloads/catalogue.h"

namespace vigil::bench::optimiser {
namespace {

Result compile_many(int properties, int most_seconds, int runs) {
  const std::string text = varied_spec(properties);
  struct Times {
    double whole = 1e9;
    double checking = 0;
  } best;
  for (int run = 0; run < runs; ++run) {
    const double start = measure::cpu_seconds();
    logic::Spec spec = spec_of(text);
    const double checking = measure::cpu_seconds() - start;
    const double whole = checking + measure::compile(std::move(spec), level(2), {}).compile_seconds;
    if (whole < best.whole) best = {whole, checking};
  }
  const double plain = measure::compile(spec_of(text), level(0), {}).compile_seconds;
  return {fmt::format("{} properties, the JIT at -O2", properties), std::nullopt,
          fmt::format("{:.2f} s, of which {:.2f} s to parse and check; {:.2f} s with no passes",
                      best.whole, best.checking, best.checking + plain),
          Target{fmt::format("under {} s", most_seconds), best.whole < most_seconds}};
}

}  // namespace

std::vector<Result> compile(const Scale& scale) {
  if (scale.is_quick) return {compile_many(100, 1, 1)};
  return {compile_many(100, 1, scale.runs), compile_many(1000, 10, std::min(scale.runs, 2))};
}

}  // namespace vigil::bench::optimiser
