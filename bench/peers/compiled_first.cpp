// compiled_first file|BATCH_ROWS RUNS SPEC TRACE
//
// Compiles, and given a size of batch loads the rows, before it starts the clock. Prints the least
// CPU time in seconds, the rows, and each property's violations. It is a program of its own, so
// that vigil_bench need not link LLVM.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "vigil/check/check.h"
#include "vigil/measure/replay.h"
#include "vigil/measure/stopwatch.h"
#include "vigil/passes/catalogue.h"
#include "vigil/run/check_trace.h"

namespace vigil::bench {
namespace {

measure::Candidate compile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  check::Result result = check::check_spec({path, text.str()}, {});
  if (!result.spec) throw std::runtime_error(render(result.diagnostics.at(0), result.source));
  return measure::compile(std::move(*result.spec), {"O2", passes::at_level(2)}, {});
}

void from_memory(const measure::Candidate& candidate, const run::OpenTrace& open, int runs,
                 std::size_t batch_rows) {
  const measure::Recording recording(*open(), batch_rows);
  const measure::Replay replay(candidate, recording);
  std::vector<measure::Violations> found;
  const auto timings = measure::time_in_turns({[&] { found = replay.run(); }}, {.runs = runs});
  fmt::print("{} {}", timings.front().seconds, recording.rows());
  for (const measure::Violations& violations : found) fmt::print(" {}", violations.count);
}

void from_file(const pipeline::Checker& checker, const run::OpenTrace& open, int runs) {
  run::TraceResult result;
  double least = 1e9;
  for (int turn = 0; turn < runs; ++turn) {
    const std::clock_t start = std::clock();  // Of all threads.
    result = run::check_trace(checker.plan, checker.engine, "trace", open, End::Closed);
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  if (result.error) throw std::runtime_error(*result.error);
  fmt::print("{} {}", least, result.rows);
  for (const run::PropertyResult& each : result.properties) fmt::print(" {}", each.violations);
}

void run_command(const std::vector<std::string>& words) {
  if (words.size() != 4) {
    throw std::runtime_error("usage: compiled_first file|BATCH_ROWS RUNS SPEC TRACE");
  }
  const int runs = std::stoi(words[1]);
  const measure::Candidate candidate = compile(words[2]);
  const auto open = [&] {
    return trace::open_file(words[3], candidate.checker.plan.schema, {.threads = 1});
  };
  if (words[0] == "file") {
    from_file(candidate.checker, open, runs);
  } else {
    from_memory(candidate, open, runs, std::stoul(words[0]));
  }
}

}  // namespace
}  // namespace vigil::bench

int main(int argc, char** argv) {
  try {
    vigil::bench::run_command({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
