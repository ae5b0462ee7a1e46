// Runs a program and measures the whole process.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/files.h"

namespace vigil::bench {

struct Cost {
  double seconds = 0;
  double cpu_seconds = 0;  ///< More than `seconds` only if several threads were at work.
  /// Resident, in millions of bytes. Linux gives a child at least its parent's peak, so the harness
  /// must itself stay small.
  double peak_megabytes = 0;
};

struct Run {
  Cost cost;
  int status = 0;  ///< For a signal, 128 plus its number.
  std::string output;
  std::string errors;
};

struct Child {
  pid_t id = 0;
  std::chrono::steady_clock::time_point start;
};

/// The program reads from `input`, which this closes.
Child start_program(std::vector<std::string> command, int input,
                    const std::filesystem::path& output, const std::filesystem::path& errors);

/// Gives its cost and status.
Run await_program(const Child& child);

/// `input`, if given, writes the program's standard input. Its output is kept under `folder`.
Run run_program(const std::vector<std::string>& command, const std::filesystem::path& folder,
                const Writer& input = {});

}  // namespace vigil::bench
