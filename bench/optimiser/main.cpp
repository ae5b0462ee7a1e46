// optimiser_bench NAME ROWS RUNS quick|full
//
// Writes the benchmark's results for vigil_bench to read.
#include <fmt/core.h>

#include <cstdio>
#include <stdexcept>
#include <utility>

#include "optimiser/optimiser.h"
#include "vigil/check/check.h"
#include "vigil/passes/catalogue.h"

namespace vigil::bench::optimiser {

logic::Spec spec_of(const std::string& text) {
  check::Result result = check::check_spec({"benchmark", text}, {.bare = true});
  if (result.spec) return std::move(*result.spec);
  std::string errors;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    errors += render(diagnostic, result.source);
  }
  throw std::runtime_error(errors);
}

std::unique_ptr<measure::Recording> record(const measure::Candidate& candidate, std::string csv) {
  const auto reader = trace::open_text("trace", std::move(csv), candidate.checker.plan.schema, {});
  return std::make_unique<measure::Recording>(*reader);
}

measure::Pipeline level(int number) {
  return {fmt::format("O{}", number), passes::at_level(number)};
}

namespace {

std::vector<Result> run(const std::vector<std::string>& words) {
  if (words.size() == 4) {
    const Scale scale{std::stoll(words[1]), std::stoi(words[2]), words[3] == "quick"};
    if (words[0] == "passes") return each_pass(scale);
    if (words[0] == "handwritten") return handwritten(scale);
    if (words[0] == "compile") return compile(scale);
  }
  throw std::runtime_error(
      "usage: optimiser_bench passes|handwritten|compile ROWS RUNS quick|full");
}

}  // namespace
}  // namespace vigil::bench::optimiser

int main(int argc, char** argv) {
  try {
    fmt::print("{}", vigil::bench::written(vigil::bench::optimiser::run({argv + 1, argv + argc})));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
