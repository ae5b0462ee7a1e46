#include "walk.h"

#include <algorithm>
#include <set>
#include <string>

#include "escapes.h"
#include "log.h"
#include "vigil/runner/tasks/scheduler.h"

namespace vigil::runner::child {
namespace {

class Walker final : public Hooks {
 public:
  Walker(const Program& program, Stacks& stacks, const wire::Batch& limits, wire::Reader prefix)
      : program_(program), stacks_(stacks), limits_(limits), prefix_(prefix) {}

  [[noreturn]] void run() {
    Scheduler scheduler(*this);
    std::uint32_t entry = 0;
    for (const auto& feature : program_.features) {
      scheduler.start(*feature.code, entry++, feature.name);
    }
    Pause pause{StepKind::Start, {}};
    std::uint64_t task = 0;
    for (;;) {
      std::span<const std::uint64_t> ready = ready_in(scheduler);
      const std::size_t own = std::ranges::find(ready, task) - ready.begin();
      const bool preemptible = pause.kind != StepKind::Start && own < ready.size();
      if (ready.empty()) {
        const std::optional<std::int64_t> wake = scheduler.next_wake();
        if (!wake) finish(scheduler.deadlock());
        time_ = *wake;
        ready = ready_in(scheduler);
      }

      board->task = static_cast<std::uint32_t>(task);
      board->spot = spot_of(pause.place);
      const auto alternatives = static_cast<std::uint32_t>(ready.size());
      const std::uint32_t taken = decide(alternatives);
      // The task that paused comes first, if it can go on, and the others keep their order.
      std::size_t index = taken;
      if (preemptible && taken <= own) index = taken == 0 ? own : taken - 1;
      task = ready[index];
      if (pause.kind == StepKind::Start) board->task = static_cast<std::uint32_t>(task);
      log_step(pause.kind, preemptible, task, alternatives, taken);
      pause = scheduler.resume(task);
    }
  }

  void emit(const TaskInfo& /*task*/, VigilPlace place, const char* event,
            std::span<const VigilField> fields) override {
    board->spot = spot_of(place);
    if (events_++ == limits_.events) {
      end(EndingKind::SizeBound, "it emits over " + std::to_string(limits_.events) + " events");
    }
    wire::Writer record = open_record(wire::Tag::Event);
    record.put(
        wire::EventRecord{board->task, static_cast<std::uint32_t>(fields.size()), board->spot});
    record.text(event);
    for (const VigilField& field : fields) {
      record.text(field.name);
      wire::put_value(record, field.value);
    }
    publish(record);
    note_progress();
  }

  std::uint32_t choose(const TaskInfo& task, VigilPlace place, std::uint32_t count) override {
    board->spot = spot_of(place);
    const std::uint32_t taken = decide(count);
    log_step(StepKind::Choose, false, task.id, count, taken);
    return taken;
  }

  VigilValue context(const char* name) override {
    if (!context_read_.contains(std::string_view(name))) {
      context_read_.emplace(name);
      log_text(wire::Tag::ContextRead, name);
    }
    const auto known = program_.context.find(std::string_view(name));
    return known != program_.context.end() ? known->second.value
                                           : VigilValue{VigilMissing, 0, 0, "", 0};
  }

  std::int64_t now() override { return time_; }

  void created(const TaskInfo& task) override {
    wire::Writer record = open_record(wire::Tag::Task);
    record.put(task.entry);
    record.text(task.name);
    publish(record);
  }

  void entering(const TaskInfo& task, VigilPlace place) override {
    board->task = static_cast<std::uint32_t>(task.id);
    board->spot = spot_of(place);
  }

  std::span<std::byte> take_stack() override { return stacks_.take(); }
  void return_stack(std::span<std::byte> stack) override { stacks_.give_back(stack); }

 private:
  static void note_progress() {
    board->progress.store(board->progress.load(std::memory_order_relaxed) + 1,
                          std::memory_order_relaxed);
  }

  [[noreturn]] static void end(EndingKind kind, std::string_view message) {
    end_if_threaded();
    end_path(kind, {message});
  }

  [[noreturn]] static void finish(const std::optional<Fault>& fault) {
    if (!fault) {
      board->spot = {};
      end(EndingKind::Done, "");
    }
    board->task = static_cast<std::uint32_t>(fault->task.id);
    // Of where an exception was thrown, the board knows more than the scheduler.
    if (fault->kind != EndingKind::Exception) board->spot = spot_of(fault->place);
    end(fault->kind, fault->message);
  }

  static std::span<const std::uint64_t> ready_in(Scheduler& scheduler) {
    if (const auto fault = scheduler.take_fault()) finish(fault);
    const auto ready = scheduler.ready();
    if (const auto fault = scheduler.take_fault()) finish(fault);
    return ready;
  }

  std::uint32_t decide(std::uint32_t alternatives) {
    if (steps_++ == limits_.steps) {
      end(EndingKind::StepBound, "it takes over " + std::to_string(limits_.steps) + " steps");
    }
    if (alternatives == 1 || prefix_.at_end()) return 0;
    const auto taken = prefix_.get<std::uint32_t>();
    if (taken >= alternatives) {
      end(EndingKind::Diverged, "step " + std::to_string(steps_) + " has " +
                                    std::to_string(alternatives) + " alternatives, and not " +
                                    std::to_string(std::uint64_t{taken} + 1));
    }
    return taken;
  }

  void log_step(StepKind kind, bool preemptible, std::uint64_t next, std::uint32_t alternatives,
                std::uint32_t taken) const {
    wire::Writer record = open_record(wire::Tag::Step);
    record.put(wire::StepRecord{static_cast<std::uint8_t>(kind), preemptible, board->task,
                                static_cast<std::uint32_t>(next), alternatives, taken, board->spot,
                                time_});
    publish(record);
    note_progress();
  }

  const Program& program_;
  Stacks& stacks_;
  wire::Batch limits_;
  wire::Reader prefix_;
  std::uint32_t steps_ = 0;
  std::uint32_t events_ = 0;
  std::int64_t time_ = 0;
  std::set<std::string, std::less<>> context_read_;
};

}  // namespace

void walk(const Program& program, Stacks& stacks, const wire::Batch& limits, wire::Reader prefix) {
  board->task = 0;
  board->spot = {};
  ++board->progress;
  Walker walker(program, stacks, limits, prefix);
  run_until_ended([](void* own) { static_cast<Walker*>(own)->run(); }, &walker);
}

}  // namespace vigil::runner::child
