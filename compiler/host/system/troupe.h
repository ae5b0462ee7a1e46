// The features that run, as tasks of the scheduler that the search drives too.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>

#include "vigil/host/system/witness.h"
#include "vigil/runner/tasks/scheduler.h"

namespace vigil::host {

class Troupe : runner::Hooks {
 public:
  /// All must outlive it. `stamp` gives the time of an event, and `now` is the features' own clock.
  Troupe(const SystemOptions& options, Witness& witness, const std::int64_t& now,
         std::function<std::int64_t()> stamp);
  Troupe(const Troupe&) = delete;
  Troupe& operator=(const Troupe&) = delete;
  ~Troupe() override;

  /// Runs a task to its next scheduling point, if one can run.
  bool step();
  [[nodiscard]] std::optional<std::int64_t> next_wake() const { return scheduler_.next_wake(); }
  /// Requires that no task can run or sleeps. It notes each deadlock once.
  void look_for_deadlock();

  /// What those that run, and are not among `next`, have in hand.
  struct Leavers {
    bool hold_mutex = false;
    Names requirements;
  };
  [[nodiscard]] Leavers leavers(const Parts& next) const;
  [[nodiscard]] bool runs_all_of(const Parts& parts) const;
  /// Stops and starts features until these run, and names them in `handover`.
  void change_to(const Parts& next, ContextValues context, Handover& handover);

  [[nodiscard]] Names running() const;

 private:
  void emit(const runner::TaskInfo& task, VigilPlace place, const char* event,
            std::span<const VigilField> fields) override;
  std::uint32_t choose(const runner::TaskInfo& task, VigilPlace place,
                       std::uint32_t count) override;
  VigilValue context(const char* name) override;
  std::int64_t now() override { return now_; }
  void shared(const runner::TaskInfo& task, std::string_view name) override;

  std::uint32_t draw(std::size_t count);
  bool stop_the_faulty();
  void forget_unused_objects();

  const SystemOptions& options_;
  Witness& witness_;
  const std::int64_t& now_;
  std::function<std::int64_t()> stamp_;
  std::mt19937_64 random_;
  std::exception_ptr thrown_;  ///< By the host's `choose`; it cannot unwind a task.
  bool deadlock_known_ = false;

  ContextValues context_;
  std::set<std::string> texts_read_;  ///< A task may keep one past a change of context.

  runner::Scheduler scheduler_{*this};
  std::uint32_t next_entry_ = 0;
  std::map<std::uint32_t, std::shared_ptr<const Part>> parts_;  ///< By entry.
  /// Who has asked for each shared object. It may point into any of them, and they to it.
  std::map<std::string, std::set<std::shared_ptr<const LoadedLibrary>>, std::less<>> sharers_;
};

}  // namespace vigil::host
