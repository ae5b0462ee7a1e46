// Runs the automata of an emitted monitor on batches, for the program that `emit --main` writes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "vigil/monitor/fields.h"
#include "vigil/monitor/outcome.h"
#include "vigil/run/monitor.h"

namespace vigil::program {

// The reader has held each value to its field's type.

inline void assign(bool& field, Value value) { field = value.tag == Tag::True; }
inline void assign(Value& field, Value value) { field = value; }

template <class T>
void assign(std::optional<T>& field, Value value) {
  if (value.is_missing()) return;
  if constexpr (std::is_same_v<T, bool>) {
    field = value.tag == Tag::True;
  } else if constexpr (std::is_integral_v<T>) {
    field = static_cast<T>(value.integer);
  } else if constexpr (std::is_floating_point_v<T>) {
    field = static_cast<T>(value.real);
  } else if constexpr (std::is_enum_v<T>) {
    std::underlying_type_t<T> choice = 0;
    while (name_of(T{choice}) != value.text()) ++choice;
    field = T{choice};
  } else {
    field = value.text();
  }
}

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
