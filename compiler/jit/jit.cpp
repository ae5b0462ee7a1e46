#include "vigil/jit/jit.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/jit/common.h"
#include "vigil/jit/compiled.h"
#include "vigil/jit/footprint.h"
#include "vigil/jit/key_group.h"
#include "vigil/jit/runner.h"
#include "vigil/jit/saved/units.h"
#include "vigil/jit/sieves.h"
#include "vigil/jit/spread.h"
#include "vigil/jit/state.h"
#include "vigil/jit/time/seer.h"
#include "vigil/jit/time/spacing.h"
#include "vigil/run/workers.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

/// Enough to repay a look at every row's time, which one operator alone can mostly do without.
bool has_many_timed_operators(const step::Program& program) {
  std::size_t count = 0;
  for (const step::Unit* unit : step::all_units(program)) {
    if (!unit->words) continue;
    step::for_each_expr(unit->words->body, [&](const step::Expr& expr) {
      count += expr.op == step::Expr::Op::Since ? 1 : 0;
    });
  }
  return count >= 3;
}

class JitMonitor : public run::Monitor {
 public:
  JitMonitor(std::shared_ptr<Compiled> compiled, std::span<const TickRange> ranges)
      : compiled_(std::move(compiled)),
        ranges_(ranges.begin(), ranges.end()),
        sifter_(compiled_->program().sieves),
        seer_(compiled_->program(), ranges_.data()),
        shares_spacing_(has_many_timed_operators(compiled_->program())) {
    const step::Program& program = compiled_->program();
    for (std::size_t i = 0; i < program.units.size(); ++i) {
      Property& property = properties_.emplace_back(compiled_->unit(i), ranges_.data(), call_);
      if (!program.units[i].rest) property.state.emplace(compiled_->unit(i).layout);
    }
    for (const step::Group& source : program.groups) {
      std::vector<Runner*> members;
      members.reserve(source.units.size());
      for (const std::size_t i : source.units) members.push_back(&properties_[i].runner);
      const CompiledUnit& lookup = compiled_->unit(program.units.size() + groups_.size());
      KeyGroup& group = groups_.emplace_back(program, lookup, members, ranges_.data(), call_);
      for (const std::size_t i : source.units) properties_[i].group = &group;
    }
    if (program.common)
      common_.emplace(program, compiled_->unit(program.units.size() + groups_.size()),
                      ranges_.data(), call_);
  }

  void spread_over(run::Cores cores) override {
    if (cores.count <= 1) return;
    workers_ = std::make_unique<run::Workers>(cores);
    spread_.emplace(*workers_);
    for (auto& [runner, state, group] : properties_) {
      if (state) spread_->offer(runner, state->slots());
    }
  }

  void read(const trace::Batch& batch, run::Listener& listener) override {
    if (batch.size == 0) return;
    compiled_->note_rows(batch.size);
    run::Workers* const helpers = spread_ ? spread_->begin(batch.size) : nullptr;
    std::uint64_t* const masks = sifter_.sift_fields(batch, helpers);
    std::optional<Ticks> spacing;
    if (shares_spacing_ && batch.size > 1) spacing = spacing_of({batch.times, batch.size});
    seer_.foresee({batch.times, batch.size}, spacing, masks);
    call_ = {&listener, masks};
    call_.workers = workers_.get();
    call_.spacing = spacing.value_or(0);
    const auto size = static_cast<std::int64_t>(batch.size);
    if (common_) {
      common_->read(batch);
      sifter_.sift_shared(call_.common, batch.size);
    }
    for (auto& [runner, state, group] : properties_) {
      if (common_) common_->pass_on_faults(runner);
      if (batch.size > 1) {
        runner.count_in_bulk(listener.counts_from(runner.code().source->property),
                             batch.first + size);
      }
    }
    if (helpers != nullptr) spread_->read(batch);
    for (auto& [runner, state, group] : properties_) {
      if (!state) continue;
      if (helpers == nullptr || !spread_->replay(runner, listener))
        runner.read(state->slots(), batch);
      runner.settle();
    }
    if (spread_) spread_->end(batch.size);
    for (KeyGroup& group : groups_) group.read(batch);
    for (Property& property : properties_) property.runner.settle();
    moment_ = {batch.first + size - 1, batch.times[size - 1]};
  }

  void advance(Ticks now, run::Listener& listener) override {
    call_ = {&listener};
    now = std::max(now, moment_.time);
    for (auto& [runner, state, group] : properties_) {
      if (state) runner.code().advance(state->slots(), runner.frame(), now, moment_.row + 1, 0);
    }
    for (KeyGroup& group : groups_) group.advance(now, moment_.row + 1);
    moment_ = {moment_.row, now, true};
  }

  [[nodiscard]] std::optional<Ticks> next_deadline() const override {
    const std::span<Entry* const> deadlines = compiled_->deadlines();
    Ticks first = kNever;
    for (auto& [runner, state, group] : properties_) {
      Entry* const deadline = deadlines[runner.code().source->property];
      if (!state || deadline == nullptr || runner.has_stopped()) continue;
      first = std::min(first, deadline(state->slots(), runner.frame(), 0, 0, 0));
    }
    for (KeyGroup& group : groups_) {
      first = std::min(first, group.next_deadline(deadlines, moment_.time));
    }
    if (first == kNever || moment_.time == kNever) return std::nullopt;
    return std::max(first, moment_.time + (moment_.has_advanced ? 1 : 0));
  }

  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    call_ = {&listener};
    std::vector<std::int64_t> triggers;
    for (auto& [runner, state, group] : properties_) {
      triggers.push_back(runner.shared_triggers());
      triggers.back() += state
                             ? runner.try_ending(state->slots(), ending, moment_.time, moment_.row)
                             : group->try_ending(runner, ending, moment_.time, moment_.row);
    }
    return triggers;
  }

  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    call_ = {.referred = &rows};
    auto& [runner, state, group] = properties_[property];
    if (runner.code().refer == &do_nothing) return;
    if (!state) return group->refer(runner, from);
    runner.code().refer(state->slots(), runner.frame(), 0, from, 0);
  }

  [[nodiscard]] std::int64_t live_keys(std::size_t property) const override {
    const KeyGroup* group = properties_[property].group;
    return group != nullptr ? static_cast<std::int64_t>(group->size()) : 0;
  }

  [[nodiscard]] bool overflowed(std::size_t property) const override {
    return properties_[property].runner.has_stopped();
  }

  [[nodiscard]] std::string save() const override { return saved::save(whole(), moment_); }
  void restore(std::string_view bytes) override { moment_ = saved::restore(whole(), bytes); }

  Footprint footprint() {
    std::size_t bytes = common_ ? common_->bytes() : 0;
    for (const Property& property : properties_) {
      bytes += property.runner.bytes() + (property.state ? property.state->bytes() : 0);
    }
    for (KeyGroup& group : groups_) bytes += group.bytes();
    return {bytes, compiled_->code_bytes(), compiled_->units_tuned_later()};
  }

 private:
  /// It has a state or a group.
  struct Property {
    Property(const CompiledUnit& code, const TickRange* ranges, Call& call)
        : runner(code, ranges, call) {}

    Runner runner;
    std::optional<State> state;
    KeyGroup* group = nullptr;
  };

  [[nodiscard]] saved::Whole whole() const {
    saved::Whole whole{compiled_.get()};
    for (auto& [runner, state, group] : properties_) {
      whole.units.push_back({&runner, state ? state->slots() : nullptr, group});
    }
    for (KeyGroup& group : groups_) {
      whole.units.push_back({&group.lookup(), group.lookup_state()});
      whole.groups.push_back(&group);
    }
    if (common_) whole.units.push_back({&common_->runner(), common_->state()});
    return whole;
  }

  std::shared_ptr<Compiled> compiled_;
  std::vector<TickRange> ranges_;
  Sifter sifter_;
  Seer seer_;
  bool shares_spacing_;
  mutable Call call_;
  mutable std::deque<Property> properties_;  ///< Every Entry takes its state as writable.
  mutable std::deque<KeyGroup> groups_;
  mutable std::optional<Common> common_;
  std::unique_ptr<run::Workers> workers_;
  std::optional<SpreadUnits> spread_;
  saved::Moment moment_;
};

}  // namespace

Footprint footprint_of(run::Monitor& monitor) {
  return dynamic_cast<JitMonitor&>(monitor).footprint();
}

run::Engine compile(step::Program program, std::vector<step::Annex> annexes, Tuning tuning,
                    std::optional<Cache> cache) {
  auto compiled =
      std::make_shared<Compiled>(std::move(program), std::move(annexes), tuning, std::move(cache));
  return [compiled](std::span<const TickRange> ranges) {
    return std::make_unique<JitMonitor>(compiled, ranges);
  };
}

}  // namespace vigil::jit
