// Runs the user's command for each violation, without holding up the check.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::live {

struct HandlerOptions {
  std::string command;  ///< For `/bin/sh -c`. No violation is ever part of it.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  /// Whether `give` waits while the backlog is full. Otherwise the violation is dropped.
  bool may_wait = false;
  std::size_t backlog_bytes = std::size_t{16} << 20;
  std::chrono::milliseconds slow = std::chrono::seconds(5);   ///< When a command is reported.
  std::chrono::milliseconds grace = std::chrono::seconds(2);  ///< From SIGTERM to SIGKILL.
  /// How often a kind of message is repeated, after the first few.
  std::chrono::milliseconds reminder = std::chrono::minutes(1);
};

/// Each violation that was given is in just one of these.
struct HandlerCounts {
  std::int64_t handled = 0;  ///< With status 0.
  std::int64_t failed = 0;
  std::int64_t dropped = 0;
  std::int64_t waiting = 0;
};

/// One command runs at a time, in the order of the violations.
class Handler {
 public:
  /// `say` gets whole lines, on any thread. If the process ignores SIGCHLD it stops doing so, as
  /// no status could be read.
  Handler(HandlerOptions options, std::function<void(std::string_view)> say);
  /// Ends a command that still runs, and says how many violations are left.
  ~Handler();

  /// One line of JSON, with its line feed.
  void give(std::string_view violation);

  /// Those whose command has not yet ended, for a checkpoint to keep.
  [[nodiscard]] std::vector<std::string> backlog() const;
  [[nodiscard]] HandlerCounts counts() const;

  /// Waits at most so long for the backlog to empty, and says whether it has.
  bool drain(std::chrono::milliseconds patience);

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace vigil::live
