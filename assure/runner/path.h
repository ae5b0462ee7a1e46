// One run of some implementations, from their entries to an ending.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace vigil::runner {

/// The file is empty if there is no such place.
struct Place {
  std::string_view file;
  std::uint32_t line = 0;
  bool operator==(const Place&) const = default;
};

/// An index into `Path::tasks`.
using TaskId = std::uint32_t;

struct Task {
  std::string_view name;  ///< An entry's is its feature's.
  std::uint32_t entry;    ///< The one from which it descends.
};

/// All but `Choose` are scheduling points. `Start` picks the first task; `Finish` follows a task's
/// end.
enum class StepKind : std::uint8_t { Start, Choose, Yield, Join, Lock, Wait, Sleep, Finish };

/// A point that a task reached, and how the path went on. With one alternative it is no decision.
struct Step {
  StepKind kind;
  /// `task` could have gone on, which is alternative 0. So any other is a preemption.
  bool preemptible;
  TaskId task;  ///< At `Start`, the same as `next`.
  TaskId next;  ///< The one that ran after it.
  std::uint32_t alternatives;
  std::uint32_t taken;  ///< For `Choose`, the value.
  std::int64_t time;    ///< The virtual clock when `next` went on.
  Place place;
  bool operator==(const Step&) const = default;
};

struct Field {
  std::string_view name;
  std::variant<std::monostate, bool, std::int64_t, double, std::string_view> value;
};

struct Event {
  std::string_view name;
  std::span<const Field> fields;  ///< No two have one name.
  TaskId task;
  std::uint32_t steps;  ///< How many came before it.
  std::int64_t time;    ///< Virtual nanoseconds. They pass only while no task can run.
  Place place;
};

enum class EndingKind : std::uint8_t {
  Done,       ///< Each task has ended, or is a daemon that waits.
  StepBound,  ///< It would have taken another step.
  SizeBound,  ///< Too many events or tasks, or too much memory; the message says which.
  Assumed,    ///< An assumption is false, so the path does not count.
  Assertion,
  Deadlock,
  Crash,  ///< A signal, which includes `abort` and a stack overflow.
  Exit,
  Exception,
  Hang,
  Misuse,    ///< Of the header, such as to unlock a mutex that the task does not hold.
  Thread,    ///< It started a real thread or process, whose interleavings cannot be explored.
  Diverged,  ///< A decision of the prefix is not among the alternatives, or the path was done
             ///< before it.
};

struct Ending {
  EndingKind kind = EndingKind::Done;
  TaskId task = 0;  ///< The one that was running.
  Place place;      ///< Of the call that ended the path; else the last that the task had passed.
  int code = 0;     ///< The signal of a crash, or the status of an exit.
  /// A whole clause, such as "assertion failed: n > 0". Empty for `Done`.
  std::string message;
};

/// Its views last until the runner gives another path, except files, which last as the runner does.
struct Path {
  std::vector<Task> tasks;  ///< The entries in order, and then those that were spawned.
  std::vector<Step> steps;
  std::vector<Event> events;
  Ending ending;
  std::int64_t time = 0;    ///< The virtual clock at the end.
  std::string_view output;  ///< The end of what it printed, if `Limits::keep_output`.
};

/// "choose", "lock", "step bound", "deadlock" and so on.
[[nodiscard]] std::string_view name_of(StepKind kind);
[[nodiscard]] std::string_view name_of(EndingKind kind);

}  // namespace vigil::runner
