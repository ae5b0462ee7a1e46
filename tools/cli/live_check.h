// `vigil check` on a system that is running.
#pragma once

#include <optional>

#include "check_command.h"
#include "vigil/live/watch.h"

namespace vigil::cli {

/// Whether two preambles of automata differ only in indentation and blank lines.
bool are_alike(const std::string& preamble, const std::string& other);

/// The file of `--checkpoint`, and what it held.
class Resuming {
 public:
  /// If there is a checkpoint, its automata take the place of the input, and no pass is to run on
  /// them. Throws live::Refusal.
  Resuming(const CheckFlags& flags, Loaded& input);

  [[nodiscard]] bool has_found() const { return found_.has_value(); }
  [[nodiscard]] const std::string& preamble() const { return preamble_; }
  live::Saving saving(const pipeline::Checker& checker, std::chrono::nanoseconds every);

 private:
  live::CheckpointFile file_;
  std::optional<live::Checkpoint> found_;
  std::string preamble_;
};

/// From here on, SIGINT and SIGTERM end the check with its summary. Throws live::Refusal.
report::Status watch(const pipeline::Checker& checker, CheckFlags& flags,
                     std::optional<live::Saving> saving, live::Revising* revising = nullptr);

/// An ordinary check, with the command of `--on-violation`.
report::Status check_with_handler(const pipeline::Checker& checker, const CheckFlags& flags);

}  // namespace vigil::cli
