// One workload's files, and the programs that are timed on them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/contest.h"

namespace vigil::bench::peers {

using Path = std::filesystem::path;
using Command = std::vector<std::string>;

/// Millions of rows in a second of CPU time. 0 for a program that was not named.
using Rate = double;

Rate rate_of(std::int64_t rows, double seconds);

struct Workload {
  Path spec;
  Path trace;
  Answer answer;
};

/// Each rate is given only for the right answer: a wrong one throws.
class Trial {
 public:
  /// Files are called `name` and a suffix. They go when it dies, unless they are to be kept.
  Trial(const Settings& settings, std::string name);

  [[nodiscard]] const Settings& settings() const { return settings_; }

  [[nodiscard]] Path write(std::string_view suffix, const Writer& writer,
                           Life life = Life::Brief) const;
  [[nodiscard]] Path write(std::string_view suffix, std::string_view text) const;

  /// One run of `vigil check`, with nothing cached.
  [[nodiscard]] Cost check(const Workload& workload, int threads) const;

  // These take the best of several runs.

  [[nodiscard]] Rate best(std::int64_t rows, const std::function<double()>& seconds) const;
  /// The whole process, on one thread.
  [[nodiscard]] Rate vigil(const Workload& workload) const;
  /// Reading and checking, but not compiling.
  [[nodiscard]] Rate vigil_compiled(const Workload& workload) const;
  [[nodiscard]] Rate vigil_in_memory(const Workload& workload, int batch_rows = 65'536) const;
  /// For a command whose output starts with the number of violations.
  [[nodiscard]] Rate counter(const Command& command, const Answer& answer) const;
  /// `wc -l`.
  [[nodiscard]] Rate floor(const Workload& workload) const;

  /// Throws unless `program` has found as many violations as there are.
  void require(std::string_view program, std::int64_t found, const Answer& answer) const;

 private:
  [[nodiscard]] Rate compiled_first(const std::string& source, const Workload& workload) const;

  const Settings& settings_;
  std::string name_;
  Scratch scratch_;
};

}  // namespace vigil::bench::peers
