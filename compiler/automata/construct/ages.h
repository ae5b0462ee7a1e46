// Guards on how long ago something was.
#pragma once

#include "vigil/automata/term.h"
#include "vigil/logic/graph.h"

namespace vigil::automata {

/// An interval's guards, folded as far as they can be before its bounds are known.
class Ages {
 public:
  Ages(const logic::Graph& graph, logic::IntervalId id) : id_(id), interval_(graph[id]) {}

  [[nodiscard]] logic::IntervalId interval() const { return id_; }
  [[nodiscard]] bool starts_now() const { return interval_.starts_now(); }
  [[nodiscard]] bool ends() const { return interval_.upper.has_value(); }
  [[nodiscard]] bool is_timed() const { return !interval_.is_untimed(); }

  [[nodiscard]] Term old_enough(const Term& then) const {
    return starts_now() ? flag(true) : at_most(lower(id_), now() - then);
  }
  [[nodiscard]] Term too_old(const Term& then) const {
    return ends() ? less(upper(id_), now() - then) : flag(false);
  }

  /// False for `[0, 0)`, under which even the present row is too old.
  [[nodiscard]] Term reaches_now() const {
    const auto& end = interval_.upper;
    const bool sure = !end || !end->open || (!end->constant && end->length.amount.billionths > 0);
    return sure ? flag(true) : at_most(zero(), upper(id_));
  }
  [[nodiscard]] Term admits_now() const {
    if (starts_now()) return reaches_now();
    return interval_.lower.constant ? equal(lower(id_), zero()) & reaches_now() : flag(false);
  }
  /// An interval can fall between two ticks.
  [[nodiscard]] Term admits_some_age() const {
    return starts_now() || !ends() ? reaches_now() : at_most(lower(id_), upper(id_));
  }

  /// Whether the times that this row and the row at `then` bring into range leave no gap.
  [[nodiscard]] Term adjoins(const Term& then) const {
    return at_most(now() - then - constant(Sort::Time, 1), upper(id_) - lower(id_));
  }

 private:
  static Term zero() { return constant(Sort::Time, 0); }

  logic::IntervalId id_;
  logic::Interval interval_;
};

}  // namespace vigil::automata
