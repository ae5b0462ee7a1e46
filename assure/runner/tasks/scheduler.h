// The meaning of the header's table: tasks as fibers, which a driver runs from point to point.
// The explorer's child drives one, and so does a host that runs features for real.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/feature/abi.h"
#include "vigil/runner/path.h"

namespace vigil::runner {

struct TaskInfo {
  std::uint64_t id;     ///< Counts from 0 in order of creation.
  std::uint32_t entry;  ///< As given to `Scheduler::start` for its ancestor.
  std::string name;
};

/// What the driver supplies. Most are called on a task's stack, and none may throw.
class Hooks {
 public:
  virtual ~Hooks() = default;
  /// The names are not null, those of fields differ, and the kinds are known.
  virtual void emit(const TaskInfo&, VigilPlace, const char* event,
                    std::span<const VigilField>) = 0;
  /// `count` is at least 1.
  virtual std::uint32_t choose(const TaskInfo&, VigilPlace, std::uint32_t count) = 0;
  virtual VigilValue context(const char* name) = 0;
  /// Nanoseconds since the start.
  virtual std::int64_t now() = 0;
  virtual void created(const TaskInfo&) {}
  /// It is about to be given that shared object.
  virtual void shared(const TaskInfo&, std::string_view /*name*/) {}
  /// The task's code is about to run from that place, perhaps only its condition.
  virtual void entering(const TaskInfo&, VigilPlace) {}
  /// By default a megabyte, mapped above a guard. Empty if there is no more.
  virtual std::span<std::byte> take_stack();
  virtual void return_stack(std::span<std::byte> stack);
};

/// Why a task gave way.
struct Pause {
  StepKind kind;  ///< `Finish` if it has ended, whether well or not.
  VigilPlace place;
};

/// Why a task was ended. It is not unwound, and its mutexes are released.
struct Fault {
  EndingKind kind;  ///< `Assumed`, `Assertion`, `Exception`, `Misuse` or `SizeBound`.
  TaskInfo task;
  VigilPlace place;
  std::string message;
};

/// Must be driven by one thread throughout, and not from within a hook. The hooks must outlive it.
class Scheduler {
 public:
  explicit Scheduler(Hooks& hooks);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler();

  /// Gives the library the table, and adds a task that is ready; at any time between two calls.
  /// The caller has checked the entry's version.
  void start(const VigilEntry& code, std::uint32_t entry, std::string_view name);

  /// The tasks that can run now, in order of id; valid until the next call. It runs the conditions
  /// of those that wait, so it may leave a fault.
  std::span<const std::uint64_t> ready();

  /// Runs a task to its next scheduling point. It must be in the latest `ready`, with no `resume`
  /// or `abandon` since.
  Pause resume(std::uint64_t task);

  /// The earliest that has not been taken. Ask after `start`, `ready` and `resume`.
  std::optional<Fault> take_fault();

  /// When the first sleeper wakes.
  [[nodiscard]] std::optional<std::int64_t> next_wake() const;

  /// Supposing that none is ready or asleep: who waits for what. None if only daemons wait.
  [[nodiscard]] std::optional<Fault> deadlock() const;

  /// Drops an entry's tasks where they stand, without unwinding, and releases their mutexes.
  void abandon(std::uint32_t entry);

  /// How many of an entry's tasks have not ended.
  [[nodiscard]] std::size_t live(std::uint32_t entry) const;

  [[nodiscard]] bool holds_mutex(std::uint32_t entry) const;

  /// Frees a shared object, with no destructor. No task may still use it.
  void forget(std::string_view name);

 private:
  friend struct Calls;
  struct Fiber;
  struct FreeShared {
    void operator()(void* object) const;
  };
  struct Shared {
    std::unique_ptr<void, FreeShared> object;
    std::size_t size;
    std::uint64_t maker;
    bool started;
  };

  Fiber* add(std::uint32_t entry, std::string_view name, void (*run)(void*), void* argument);
  [[nodiscard]] Fiber* find(std::uint64_t id) const;
  [[nodiscard]] bool is_free(const VigilMutex& mutex) const;
  bool can_run(Fiber& fiber, std::int64_t now);
  void enter(Fiber& fiber);
  void remove_ended();
  static const VigilApi* table();
  static Fiber*& running();

  Hooks& hooks_;
  std::vector<std::unique_ptr<Fiber>> fibers_;  ///< Those that have not ended, in order of id.
  std::vector<std::uint64_t> ready_;
  std::vector<Fault> faults_;
  std::set<std::uint64_t> dropped_holders_;  ///< Their mutexes count as free.
  std::map<std::string, Shared, std::less<>> shared_;
  std::uint64_t next_id_ = 0;
};

}  // namespace vigil::runner
