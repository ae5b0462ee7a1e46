// Runs the automata of an emitted monitor on batches, for the program that `emit --main` writes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "vigil/monitor/outcome.h"
#include "vigil/program/assign.h"
#include "vigil/run/monitor.h"

namespace vigil::program {

/// `Glue` names the monitor's types, and makes its rows and its bounds.
template <class Glue>
class EmittedMonitor : public run::Monitor {
 public:
  explicit EmittedMonitor(std::span<const TickRange> ranges) : bounds_(Glue::bounds(ranges)) {}

  void read(const trace::Batch& batch, run::Listener& listener) override {
    Relay relay{listener, row_};
    const Handler<Property> handler{&Relay::call, &relay};
    for (std::size_t i = 0; i < batch.size; ++i) {
      now_ = batch.times[i];
      row_ = batch.first + static_cast<RowNumber>(i);
      Moment at{now_, row_, bounds_, handler};
      const auto row = Glue::row(batch, i);
      all_.each([&](auto& automata) { automata.step(row, at); });
    }
  }

  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    Relay relay{listener, row_};
    const Handler<Property> handler{&Relay::call, &relay};
    Moment at{now_, row_, bounds_, handler};
    std::vector<std::int64_t> triggers;
    std::make_unique<Automata>(all_)->each([&](auto& automata) {
      automata.finish(ending, at);
      triggers.push_back(automata.triggers());
      overflowed_.resize(std::max(overflowed_.size(), triggers.size()));
      if (automata.tally.health != Health::Sound) overflowed_[triggers.size() - 1] = true;
    });
    return triggers;
  }

  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    all_.each([&](auto& automata) {
      if (static_cast<std::size_t>(automata.kProperty) != property) return;
      automata.undecided(from, [&](RowNumber row) { rows.push_back(row); });
    });
  }

  [[nodiscard]] bool overflowed(std::size_t property) const override {
    return property < overflowed_.size() && overflowed_[property];
  }

 private:
  using Automata = typename Glue::Automata;
  using Bounds = typename Glue::Bounds;
  using Property = typename Glue::Property;
  using Moment = vigil::Moment<Property, Bounds>;

  struct Relay {
    run::Listener& listener;
    const RowNumber& row;

    static void call(void* context, const Violation<Property>& violation) {
      const auto& relay = *static_cast<Relay*>(context);
      relay.listener.failed({static_cast<std::size_t>(violation.property), violation.row,
                             violation.time, violation.count, violation.cause, relay.row});
    }
  };

  Bounds bounds_;
  mutable Automata all_;                  ///< Its queues have no const interface.
  mutable std::vector<bool> overflowed_;  ///< As of any `finish`, which may itself overflow.
  Ticks now_ = 0;
  RowNumber row_ = 0;
};

template <class Glue>
run::Engine engine() {
  return [](std::span<const TickRange> ranges) {
    return std::make_unique<EmittedMonitor<Glue>>(ranges);
  };
}

}  // namespace vigil::program
