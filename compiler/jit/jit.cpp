#include "vigil/jit/jit.h"

#include <memory>
#include <utility>
#include <vector>

#include "vigil/jit/machine_code.h"
#include "vigil/jit/state.h"

namespace vigil::jit {
namespace {

void do_nothing(Slot*, const Frame*, Ticks, RowNumber, std::int64_t) {}

struct CompiledUnit {
  Layout layout;
  Entry* step;
  Entry* advance;
  Entry* finish;
  Entry* refer;
};

struct Compiled {
  Compiled(step::Program source, bool optimise)
      : program(std::move(source)), code(program, optimise) {
    for (std::size_t i = 0; i < program.units.size(); ++i) {
      const step::Unit& unit = program.units[i];
      const auto unless_empty = [&](const step::Function& function) {
        return function.body.empty() ? &do_nothing : code.entry(entry_name(i, function));
      };
      units.push_back({layout_of(unit), code.entry(entry_name(i, unit.step)),
                       unless_empty(unit.advance), unless_empty(unit.finish),
                       unless_empty(unit.refer)});
    }
  }

  step::Program program;
  MachineCode code;
  std::vector<CompiledUnit> units;  ///< By property.
};

class JitMonitor : public run::Monitor {
 public:
  JitMonitor(std::shared_ptr<const Compiled> compiled, std::span<const TickRange> ranges)
      : compiled_(std::move(compiled)), ranges_(ranges.begin(), ranges.end()) {
    states_.reserve(compiled_->units.size());
    for (std::size_t i = 0; i < compiled_->units.size(); ++i) {
      states_.emplace_back(compiled_->program.units[i], compiled_->units[i].layout);
    }
  }

  void read(const trace::Batch& batch, run::Listener& listener) override {
    if (batch.size == 0) return;
    const Frame frame{ranges_.data(), batch.columns.data(), batch.times, &listener};
    const auto size = static_cast<std::int64_t>(batch.size);
    for (std::size_t i = 0; i < states_.size(); ++i) {
      compiled_->units[i].step(states_[i].slots(), &frame, 0, batch.first, size);
    }
    last_row_ = batch.first + size - 1;
    last_time_ = batch.times[size - 1];
  }

  void advance(Ticks now, run::Listener& listener) override {
    const Frame frame{.ranges = ranges_.data(), .listener = &listener};
    for (std::size_t i = 0; i < states_.size(); ++i) {
      compiled_->units[i].advance(states_[i].slots(), &frame, now, last_row_ + 1, 0);
    }
    last_time_ = now;
  }

  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    const Frame frame{.ranges = ranges_.data(), .listener = &listener};
    std::vector<std::int64_t> triggers;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      State copy = states_[i];
      compiled_->units[i].finish(copy.slots(), &frame, last_time_, last_row_,
                                 static_cast<std::int64_t>(ending));
      const auto& counter = compiled_->program.units[i].triggers;
      triggers.push_back(counter ? copy.variable(*counter) : 0);
    }
    return triggers;
  }

  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    const Frame frame{.referred = &rows};
    compiled_->units[property].refer(states_[property].slots(), &frame, 0, from, 0);
  }

 private:
  std::shared_ptr<const Compiled> compiled_;
  std::vector<TickRange> ranges_;
  mutable std::vector<State> states_;  ///< Every Entry takes its state as writable.
  RowNumber last_row_ = 0;
  Ticks last_time_ = 0;
};

}  // namespace

run::Engine compile(step::Program program, bool optimise) {
  auto compiled = std::make_shared<const Compiled>(std::move(program), optimise);
  return [compiled](std::span<const TickRange> ranges) {
    return std::make_unique<JitMonitor>(compiled, ranges);
  };
}

}  // namespace vigil::jit
