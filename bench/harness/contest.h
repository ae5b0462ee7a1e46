// Times the contestants. No time is given for a wrong answer: that throws. vigil has one
// thread, unless the flags say otherwise.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "harness/files.h"
#include "harness/process.h"

namespace vigil::bench {

/// For the benchmark `peers`. A path may be empty.
struct PeerSettings {
  std::filesystem::path loomrv;
  std::filesystem::path reelay;
  std::filesystem::path reelay_memory;
  std::filesystem::path hydra;
  std::filesystem::path monpoly;
  std::vector<std::string> only;  ///< Parts, or Timescales properties; all if empty.
  std::filesystem::path keep;     ///< A folder in which the workloads stay.
  std::filesystem::path page;     ///< A page of the manual, whose figures are replaced.
};

struct Settings {
  std::filesystem::path vigil;
  std::filesystem::path simdjson_monitor;
  std::filesystem::path folder;  ///< Empty at first, and removed after the benchmark.
  std::int64_t rows = 10'000'000;
  int runs = 5;
  bool is_quick = false;  ///< For the benchmarks of the optimiser: fewer cases, and shorter.
  PeerSettings peers = {};
};

/// What a workload's generator knows about the trace that it wrote, or about a folder of them in
/// all.
struct Answer {
  std::int64_t rows = 0;
  std::vector<std::int64_t> violations;  ///< Of each property, in order.
};

/// Throws unless what vigil has given is the answer.
void require_answer(const Answer& given, const Answer& answer);

/// Likewise, for a run whose output is a JSON report.
Cost cost_if_right(const Run& run, const Answer& answer);

/// The least time, and the greatest memory, of several runs of `vigil check`.
Cost time_vigil(const Settings& settings, const std::filesystem::path& spec,
                const std::filesystem::path& trace, const Answer& answer);

/// One run of `vigil check`.
Cost check_once(const Settings& settings, const std::filesystem::path& spec,
                const std::filesystem::path& trace, const Answer& answer,
                const std::vector<std::string>& flags);

/// The least time, and the greatest memory, of each. They take turns, so that a slow spell falls on
/// all alike.
std::vector<Cost> take_turns(const Settings& settings,
                             const std::vector<std::function<Cost()>>& contestants);

/// A way to run `vigil check`.
struct Variant {
  std::vector<std::string> flags;
  bool piped = false;  ///< The trace is copied to its standard input.
};

/// Like `time_vigil`, for variants that take turns.
std::vector<Cost> time_in_turns(const Settings& settings, const std::filesystem::path& spec,
                                const std::filesystem::path& trace, const Answer& answer,
                                const std::vector<Variant>& variants);

/// One run of `vigil check` on a trace that is written to a pipe as it is generated.
Cost stream_to_vigil(const Settings& settings, const std::filesystem::path& spec,
                     const std::function<Answer(Output&)>& generate);

/// Throws unless the command succeeds.
Run run_or_throw(const Settings& settings, const std::vector<std::string>& command);

/// Like `time_vigil`, for a command that has only to succeed.
Cost time_command(const Settings& settings, const std::vector<std::string>& command);

}  // namespace vigil::bench
