// Runs the automata of an emitted monitor on batches, for the program that `emit --main` writes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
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
    const NoteTaker<Property> notes{&Relay::take, &relay, &Relay::give_up};
    for (std::size_t i = 0; i < batch.size; ++i) {
      now_ = batch.times[i];
      row_ = batch.first + static_cast<RowNumber>(i);
      Moment at{now_, row_, bounds_, handler, Status::Ok, &notes};
      all_.step(Glue::row(batch, i), at);
    }
  }

  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    Relay relay{listener, row_};
    const Handler<Property> handler{&Relay::call, &relay};
    const NoteTaker<Property> notes{&Relay::take, &relay, &Relay::give_up};
    Moment at{now_, row_, bounds_, handler, Status::Ok, &notes};
    std::vector<std::int64_t> triggers(Glue::kProperties);
    all_.each_property([&](const auto& automata, const auto& keys) {
      Standing standing;
      keys.try_ending(automata, ending, at, standing);
      triggers[index(automata)] = standing.triggers;
      if (standing.tally.health != Health::Sound) overflowed_[index(automata)] = true;
    });
    return triggers;
  }

  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    all_.each_property([&](auto& automata, const auto& keys) {
      if (index(automata) != property) return;
      keys.undecided(automata, from, [&](RowNumber row) { rows.push_back(row); });
    });
  }

  [[nodiscard]] std::int64_t live_keys(std::size_t property) const override {
    std::size_t count = 0;
    all_.each_property([&](const auto& automata, const auto& keys) {
      if (index(automata) == property) count = keys.size();
    });
    return static_cast<std::int64_t>(count);
  }

  [[nodiscard]] bool overflowed(std::size_t property) const override {
    return overflowed_[property];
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
      run::Failure failure{static_cast<std::size_t>(violation.property),
                           violation.row,
                           violation.time,
                           violation.count,
                           violation.cause,
                           relay.row};
      failure.key = violation.key;
      if (violation.evidence != nullptr) {
        failure.clues = violation.evidence->clues;
        failure.readings = violation.evidence->readings;
        failure.own_readings = violation.evidence->own_readings;
      }
      relay.listener.failed(failure);
    }

    static void take(void* context, Property property, const Note& note) {
      static_cast<Relay*>(context)->listener.noted(static_cast<std::size_t>(property), note);
    }

    static void give_up(void* context, Property property, RowNumber row, std::string_view why) {
      static_cast<Relay*>(context)->listener.gave_up(static_cast<std::size_t>(property), row, why);
    }
  };

  static std::size_t index(const auto& automata) {
    return static_cast<std::size_t>(automata.kProperty);
  }

  Bounds bounds_;
  mutable Automata all_;  ///< Its queues have no const interface.
  /// As of any `finish`, which may itself overflow.
  mutable std::array<bool, Glue::kProperties> overflowed_{};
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
