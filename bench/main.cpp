// Runs the chosen benchmarks and prints their results. A missed target is a result like any other;
// a wrong answer or a failed run makes the exit status 1.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "benchmarks/benchmarks.h"
#include "harness/files.h"
#include "harness/system.h"

namespace vigil::bench {
namespace {

void run_all(const std::vector<std::string>& chosen, Settings settings,
             const std::filesystem::path& parent) {
  defer_signals();
  std::cout << table_header() << std::flush;
  std::string details;
  for (const Benchmark& benchmark : kBenchmarks) {
    if (!chosen.empty() && std::ranges::count(chosen, benchmark.name) == 0) continue;
    const Scratch scratch(parent);
    settings.folder = scratch.path();
    for (const Result& result : benchmark.run(settings)) {
      std::cout << table_row(benchmark.name, result) << std::flush;
      details += result.details;
    }
  }
  if (!details.empty()) std::cout << '\n' << details;
}

int run_command(int argc, char** argv) {
  std::vector<std::string> names;
  std::string summaries = "Benchmarks:";
  for (const Benchmark& benchmark : kBenchmarks) {
    names.emplace_back(benchmark.name);
    summaries += fmt::format("\n  {:14}{}", benchmark.name, benchmark.summary);
  }

  Settings settings{VIGIL_PROGRAM, VIGIL_SIMDJSON_MONITOR};
  std::vector<std::string> chosen;
  std::string parent = std::filesystem::temp_directory_path();
  CLI::App app("Measures vigil, and the code that it emits, on data from a fixed seed.");
  app.footer(summaries);
  app.add_option("benchmark", chosen, "Which to run; all by default")->check(CLI::IsMember(names));
  app.add_option("--rows", settings.rows, "The length of the long traces")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--runs", settings.runs, "A time is the best of this many")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--data", parent, "Where the data is kept meanwhile: 150 bytes a row")
      ->check(CLI::ExistingDirectory)
      ->capture_default_str();
  app.add_flag("--quick", settings.is_quick, "Fewer cases in compile, passes and handwritten");
  app.add_option("--vigil", settings.vigil,
                 "Another build to measure, except in step, footprint, passes, handwritten and "
                 "the JIT of compile");
  CLI11_PARSE(app, argc, argv);

  // Each run of vigil compiles its specification, unless a benchmark gives it --cache-dir.
  setenv("VIGIL_NO_CACHE", "1", 1);
  run_all(chosen, settings, parent);
  return 0;
}

}  // namespace
}  // namespace vigil::bench

int main(int argc, char** argv) {
  try {
    return vigil::bench::run_command(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "vigil_bench: " << error.what() << '\n';
    return 1;
  }
}
