// A task's stack and state, and the switches between it and its driver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "vigil/runner/tasks/scheduler.h"

namespace vigil::runner {

struct Scheduler::Fiber {
  Fiber(Scheduler& of, TaskInfo about, std::span<std::byte> on, void (*body)(void*), void* with);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  /// From the driver; returns when the task has called `leave`.
  void enter();
  /// From the task; returns at the next `enter`.
  void leave();
  /// From the task.
  [[noreturn]] void end_with(EndingKind kind, VigilPlace place, std::string message);

  Scheduler& owner;
  TaskInfo info;
  Pause pause{StepKind::Start, {}};

  // What it waits for, by the kind of its pause.
  std::uint64_t awaited = 0;
  const VigilMutex* mutex = nullptr;
  std::optional<std::int64_t> wake;  ///< Only while it sleeps, or waits with a limit.

  bool polled = false;     ///< It is entered only to run its condition,
  bool satisfied = false;  ///< which gave this.
  bool daemon = false;
  bool dropped = false;  ///< Ended by a fault, or abandoned.
  std::uint32_t mutexes_held = 0;
  std::uint32_t objects_starting = 0;

 private:
  /// The Itanium ABI's __cxa_eh_globals. They are a thread's, but a task may pause in a handler.
  struct Exceptions {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  [[noreturn]] void begin(void* driver);
  void swap_thread_state();

  std::span<std::byte> stack_;
  void (*run_)(void*);
  void* argument_;
  void* other_side_;  ///< The context that is not running: its own, or its driver's.
  Exceptions exceptions_;
  int errno_ = 0;
  // For AddressSanitizer.
  [[maybe_unused]] const void* driver_stack_ = nullptr;
  [[maybe_unused]] std::size_t driver_stack_size_ = 0;
};

/// In a handler: "std::runtime_error: its text", or only the type.
[[nodiscard]] std::string describe_current_exception();

}  // namespace vigil::runner
