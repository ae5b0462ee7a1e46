// Starts a child for a setup, and words why that failed.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "vigil/runner/process.h"
#include "vigil/runner/runner.h"

namespace vigil::runner {

struct Loaded {
  std::vector<std::string> warnings, files;
};

/// Throws Error. Relative libraries are taken from `folder`.
Loaded load(Process& process, const Setup& setup, const std::filesystem::path& folder,
            bool forking);

/// After `Hung`.
[[nodiscard]] std::string describe_hang(const Process& process, std::chrono::milliseconds limit);

}  // namespace vigil::runner
