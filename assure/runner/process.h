// The child as a process: starts it, takes turns with it, sees it hang, and ends it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <span>
#include <string>
#include <utility>

#include "vigil/runner/wire.h"

namespace vigil::runner {

/// The child's executable, which the build embeds.
[[nodiscard]] std::string_view child_program();

class Process {
 public:
  enum class Outcome : std::uint8_t { Answered, Died, Hung };

  /// Starts nothing yet. Throws Error, as `start` does.
  Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// It outlives each child, and so does the log.
  [[nodiscard]] wire::Board& board() const { return *board_; }
  [[nodiscard]] std::span<const std::byte> log() const;

  /// Each has the child answer the request on the board. Unless it does, it is gone on return.
  Outcome start(std::chrono::milliseconds hang);
  Outcome ask(std::chrono::milliseconds hang);
  void stop();

  [[nodiscard]] bool running() const { return id_ > 0; }
  /// After `Died`, as from `wait`.
  [[nodiscard]] int status() const { return status_; }
  /// After `Hung`: it was blocked in the system, and not computing.
  [[nodiscard]] bool was_blocked() const { return blocked_; }
  /// The end of what it printed in this turn.
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  class Handle {
   public:
    Handle() = default;
    /// Throws if the call that gave the number failed.
    explicit Handle(int number);
    Handle(Handle&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Handle& operator=(Handle&& other) noexcept {
      std::swap(number_, other.number_);
      return *this;
    }
    ~Handle();
    [[nodiscard]] int get() const { return number_; }

   private:
    int number_ = -1;
  };

  void begin_turn();
  Outcome await(std::chrono::milliseconds hang);
  bool read_output();

  Handle program_, memory_, bell_, lifeline_, printed_;
  wire::Board* board_ = nullptr;
  pid_t id_ = -1;
  int status_ = 0;
  bool blocked_ = false;
  std::string output_;
};

}  // namespace vigil::runner
