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
  members_[replayed_++].recording.play(runner.code().source->property, listener);
  return true;
}

void SpreadUnits::end(std::size_t rows) {
  if (start_) pace_.note(rows, *start_, std::chrono::steady_clock::now());
  start_.reset();
}

void SpreadUnits::Recording::failed(const run::Failure& failure) {
  entries_.push_back({failure, failure.readings.size(), failure.own_readings.size()});
  for (const Value value : failure.readings) {
    const bool points = value.tag == Tag::Text || value.has_items();
    values_.push_back(points ? kept_.emplace_back(value).value() : value);
  }
  values_.insert(values_.end(), failure.own_readings.begin(), failure.own_readings.end());
}

void SpreadUnits::Recording::gave_up(std::size_t /*property*/, RowNumber row,
                                     std::string_view why) {
  fault_ = {row, std::string(why)};
}

void SpreadUnits::Recording::play(std::size_t property, run::Listener& listener) {
  const Value* next = values_.data();
  for (auto& [failure, readings, own_readings] : entries_) {
    failure.readings = {next, readings};
    failure.own_readings = {next + readings, own_readings};
    next += readings + own_readings;
    listener.failed(failure);
  }
  if (fault_.row != kNoRow)
    listener.gave_up(property, std::exchange(fault_.row, kNoRow), fault_.why);
  if (entries_.empty()) return;
  entries_.clear();
  values_.clear();
  kept_.clear();
}

}  // namespace vigil::jit
