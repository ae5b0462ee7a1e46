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
#include "peers/parts.h"

namespace vigil::bench {
namespace {

void run_all(const std::vector<std::string>& chosen, Settings settings,
             const std::filesystem::path& parent) {
  defer_signals();
  setenv("VIGIL_NO_CACHE", "1", 1);  // Compiling is timed too, unless a run names a cache.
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

void add_peer_flags(CLI::App& app, PeerSettings& peers) {
  const std::string group = "For peers (see docs/peers.md)";
  const auto add_file = [&](const char* flag, std::filesystem::path& path, const char* what) {
    app.add_option(flag, path, what)->check(CLI::ExistingFile.description(""))->group(group);
  };
  add_file("--loomrv", peers.loomrv, "LoomRV's program loomrv");
  add_file("--reelay", peers.reelay, "Reelay's program ryjson");
  add_file("--reelay-memory", peers.reelay_memory, "A program that times Reelay on rows in memory");
  add_file("--hydra", peers.hydra, "Hydra's program hydra");
  add_file("--monpoly", peers.monpoly, "MonPoly's program monpoly");
  add_file("--page", peers.page, "Put the figures in this page, and the chart beside it");
  app.add_option("--only", peers.only, "Some parts or Timescales properties, with commas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(peers::part_names()))
      ->excludes("--page")
      ->group(group);
  app.add_option("--keep", peers.keep, "Leave the traces and specifications in this folder")
      ->check(CLI::ExistingDirectory)
      ->group(group);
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
  add_peer_flags(app, settings.peers);
  CLI11_PARSE(app, argc, argv);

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
