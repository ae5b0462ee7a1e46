#include "vigil/jit/spread.h"

#include <algorithm>
#include <utility>

#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

/// Fewer would not even repay a look at the clock.
constexpr std::size_t kLeastRows = 128;
/// Enough to even out their costs, and few enough to be cheap to hand out.
constexpr std::size_t kTasksForThread = 8;

bool may_run_anywhere(const step::Unit& unit) {
  bool tells = false;
  const auto search = [&](const step::Function& function) {
    step::for_each_statement(function.body, [&](const step::Statement& statement) {
      tells = tells || std::holds_alternative<step::Tell>(statement.what);
    });
  };
  search(unit.step);
  std::ranges::for_each(unit.helpers, search);
  return !tells && std::ranges::count(unit.tools, step::Tool::Kind::Call, &step::Tool::kind) == 0;
}

}  // namespace

void SpreadUnits::offer(Runner& runner, Slot* state) {
  if (may_run_anywhere(*runner.code().source)) members_.push_back({&runner, state});
}

run::Workers* SpreadUnits::begin(std::size_t rows) {
  if (members_.size() < 2) return nullptr;
  if (workers_.cores().eager) return &workers_;
  if (rows < kLeastRows) return nullptr;
  start_ = std::chrono::steady_clock::now();
  return pace_.spreads() ? &workers_ : nullptr;
}

void SpreadUnits::read(const trace::Batch& batch) {
  const std::size_t tasks = std::min(members_.size(), kTasksForThread * workers_.cores().count);
  workers_.run(tasks, [&](std::size_t task) {
    const std::size_t end = (task + 1) * members_.size() / tasks;
    for (std::size_t i = task * members_.size() / tasks; i < end; ++i) {
      Member& member = members_[i];
      member.runner->divert(&member.recording);
      member.runner->read(member.state, batch);
      member.runner->divert(nullptr);
    }
  });
  replayed_ = 0;
}

bool SpreadUnits::replay(const Runner& runner, run::Listener& listener) {
  if (replayed_ >= members_.size() || members_[replayed_].runner != &runner) return false;
  Recording& recording = members_[replayed_++].recording;
  for (std::size_t i = 0; i < recording.failures.size(); ++i)
    listener.failed(recording.failures[i]);
  recording.failures.clear();
  if (recording.fault.row == kNoRow) return true;
  const Fault fault = std::exchange(recording.fault, {});
  listener.gave_up(runner.code().source->property, fault.row, fault.why);
  return true;
}

void SpreadUnits::end(std::size_t rows) {
  if (start_) pace_.note(rows, *start_, std::chrono::steady_clock::now());
  start_.reset();
}

}  // namespace vigil::jit
