#include "vigil/runner/tasks/scheduler.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "vigil/runner/tasks/fiber.h"

namespace vigil::runner {

Scheduler::Scheduler(Hooks& hooks) : hooks_(hooks) {}

Scheduler::~Scheduler() = default;

void Scheduler::FreeShared::operator()(void* object) const { std::free(object); }

// The table's functions are given no scheduler, so they find it here. Null between tasks.
Scheduler::Fiber*& Scheduler::running() {
  static thread_local Fiber* fiber = nullptr;
  return fiber;
}

void Scheduler::start(const VigilEntry& code, std::uint32_t entry, std::string_view name) {
  if (*code.api != table()) *code.api = table();
  if (add(entry, name, code.run, nullptr) != nullptr) return;
  faults_.push_back({EndingKind::SizeBound,
                     {next_id_, entry, std::string(name)},
                     {},
                     "there is no stack for another task"});
}

Scheduler::Fiber* Scheduler::add(std::uint32_t entry, std::string_view name, void (*run)(void*),
                                 void* argument) {
  const std::span<std::byte> stack = hooks_.take_stack();
  if (stack.empty()) return nullptr;
  fibers_.push_back(std::make_unique<Fiber>(*this, TaskInfo{next_id_++, entry, std::string(name)},
                                            stack, run, argument));
  hooks_.created(fibers_.back()->info);
  return fibers_.back().get();
}

Scheduler::Fiber* Scheduler::find(std::uint64_t id) const {
  const auto at =
      std::ranges::lower_bound(fibers_, id, {}, [](const auto& fiber) { return fiber->info.id; });
  return at != fibers_.end() && (*at)->info.id == id ? at->get() : nullptr;
}

// A mutex's first word is 1 more than its holder's id.
bool Scheduler::is_free(const VigilMutex& mutex) const {
  return mutex.words[0] == 0 || dropped_holders_.contains(mutex.words[0] - 1);
}

void Scheduler::enter(Fiber& fiber) {
  hooks_.entering(fiber.info, fiber.pause.place);
  Fiber*& current = running();
  Fiber* const outer = std::exchange(current, &fiber);
  fiber.enter();
  current = outer;
}

bool Scheduler::can_run(Fiber& fiber, std::int64_t now) {
  const bool is_due = fiber.wake && *fiber.wake <= now;
  switch (fiber.pause.kind) {
    case StepKind::Join: return find(fiber.awaited) == nullptr;
    case StepKind::Lock: return is_free(*fiber.mutex);
    case StepKind::Sleep: return is_due;
    case StepKind::Wait:
      // On its own stack, so that a condition that throws or fails ends only its task.
      fiber.polled = true;
      enter(fiber);
      fiber.polled = false;
      return (fiber.satisfied || is_due) && fiber.pause.kind == StepKind::Wait;
    default: return true;
  }
}

std::span<const std::uint64_t> Scheduler::ready() {
  const std::int64_t now = hooks_.now();
  for (;;) {
    ready_.clear();
    bool any_ended = false;
    for (const auto& fiber : fibers_) {
      if (can_run(*fiber, now)) ready_.push_back(fiber->info.id);
      any_ended |= fiber->pause.kind == StepKind::Finish;
    }
    if (!any_ended) return ready_;
    remove_ended();
  }
}

Pause Scheduler::resume(std::uint64_t task) {
  Fiber& fiber = *find(task);
  enter(fiber);
  const Pause pause = fiber.pause;
  if (pause.kind == StepKind::Finish) remove_ended();
  return pause;
}

void Scheduler::remove_ended() {
  for (auto& fiber : fibers_) {
    if (fiber->pause.kind != StepKind::Finish) continue;
    if (fiber->dropped && fiber->mutexes_held > 0) dropped_holders_.insert(fiber->info.id);
    fiber.reset();
  }
  std::erase(fibers_, nullptr);
}

std::optional<Fault> Scheduler::take_fault() {
  if (faults_.empty()) return std::nullopt;
  Fault fault = std::move(faults_.front());
  faults_.erase(faults_.begin());
  return fault;
}

std::optional<std::int64_t> Scheduler::next_wake() const {
  std::optional<std::int64_t> first;
  for (const auto& fiber : fibers_) {
    if (fiber->wake && (!first || fiber->wake < first)) first = fiber->wake;
  }
  return first;
}

std::optional<Fault> Scheduler::deadlock() const {
  const auto name = [&](std::uint64_t id) -> std::string {
    const Fiber* const fiber = find(id);
    return fiber != nullptr ? fiber->info.name : "a task that has ended";
  };
  std::optional<Fault> fault;
  for (const auto& fiber : fibers_) {
    const StepKind kind = fiber->pause.kind;
    if (kind == StepKind::Wait && fiber->daemon) continue;
    if (fault) {
      fault->message += "; ";
    } else {
      fault = Fault{EndingKind::Deadlock, fiber->info, fiber->pause.place, "deadlock: "};
    }
    fault->message += fiber->info.name + " waits for ";
    if (kind == StepKind::Lock) {
      fault->message += "a mutex held by " + name(fiber->mutex->words[0] - 1);
    } else if (kind == StepKind::Join) {
      fault->message += name(fiber->awaited) + " to end";
    } else {
      fault->message += "its condition";
    }
  }
  return fault;
}

void Scheduler::abandon(std::uint32_t entry) {
  for (const auto& fiber : fibers_) {
    if (fiber->info.entry != entry) continue;
    fiber->dropped = true;
    fiber->pause.kind = StepKind::Finish;
  }
  remove_ended();
}

bool Scheduler::holds_mutex(std::uint32_t entry) const {
  return std::ranges::any_of(fibers_, [&](const auto& fiber) {
    return fiber->info.entry == entry && fiber->mutexes_held > 0;
  });
}

void Scheduler::forget(std::string_view name) {
  if (const auto at = shared_.find(name); at != shared_.end()) shared_.erase(at);
}

std::size_t Scheduler::live(std::uint32_t entry) const {
  return std::ranges::count(fibers_, entry, [](const auto& fiber) { return fiber->info.entry; });
}

}  // namespace vigil::runner
