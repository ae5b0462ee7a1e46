// How an emitted monitor records violations and comes to a verdict.
#ifndef VIGIL_MONITOR_OUTCOME_H
#define VIGIL_MONITOR_OUTCOME_H

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "note.h"
#include "status.h"
#include "types.h"
#include "value.h"
#include "verdict.h"
#include "violation.h"

namespace vigil {

/// What the program of `emit --main` explains a violation by.
struct Evidence {
  Clues clues;
  std::initializer_list<Value> readings;
  std::initializer_list<Value> own_readings;
};

template <class Property>
struct Violation {
  Property property;
  Cause cause;
  RowNumber row;  ///< The row whose obligation failed, counted from 0; not the one that showed it.
  Ticks time;     ///< That row's time.
  /// More than 1 if later rows failed with it, and the monitor does not keep each.
  std::int64_t count;
  std::string_view key;  ///< Empty for a property that has no key. Valid during the call.
  const Evidence* evidence = nullptr;
};

template <class Property>
struct Handler {
  using Callback = void (*)(void* context, const Violation<Property>& violation);
  Callback callback = nullptr;
  void* context = nullptr;
};

/// Only the program of `emit --main` has one.
template <class Property>
struct NoteTaker {
  void (*take)(void* context, Property property, const Note& note);
  void* context;
  /// `why` is empty for a regular expression.
  void (*gave_up)(void* context, Property property, RowNumber row, std::string_view why);
};

/// What a full queue has done to a property.
enum class Health : std::uint8_t {
  Sound,
  Lossy,    ///< It may have missed violations.
  Stopped,  ///< It could no longer tell a violation from none, and ignores all rows.
  GaveUp,   ///< The same, since a regular expression met its match limit or a function failed.
};

struct Tally {
  std::int64_t violations = 0;
  RowNumber first_row = kNoRow;
  Ticks first_time = 0;
  Health health = Health::Sound;

  [[nodiscard]] constexpr bool stopped() const { return health >= Health::Stopped; }

  template <class Visit>
  void parts(Visit& visit) {
    visit(violations, first_row, first_time, health);
  }
};

template <class Property>
void record(Tally& tally, const Handler<Property>& handler, const Violation<Property>& violation) {
  tally.violations += violation.count;
  if (violation.row < tally.first_row) {
    tally.first_row = violation.row;
    tally.first_time = violation.time;
  }
  if (handler.callback != nullptr) handler.callback(handler.context, violation);
}

/// Out of line, so that the code that runs on every row stays small.
template <class Property>
[[gnu::noinline, gnu::cold]] void record(Tally& tally, const Handler<Property>& handler,
                                         Property property, Cause cause, RowNumber row, Ticks time,
                                         std::int64_t count) {
  record(tally, handler, {property, cause, row, time, count, {}});
}

/// What a property's automata need to know besides the row's fields.
template <class Property, class Bounds>
struct Moment {
  Ticks now;
  RowNumber row;
  const Bounds& bounds;
  const Handler<Property>& handler;
  Status status = Status::Ok;
  const NoteTaker<Property>* notes = nullptr;

  template <class Automata>
  void tell(const Automata& /*automata*/, const Note& note) const {
    if (notes != nullptr) notes->take(notes->context, Automata::kProperty, note);
  }

  template <class Automata>
  void violate(Automata& automata, Cause cause, RowNumber origin, Ticks time,
               std::int64_t count = 1) const {
    record(automata.tally, handler, Automata::kProperty, cause, origin, time, count);
  }

  template <class Automata>
  void violate(Automata& automata, Cause cause, RowNumber origin, Ticks time, std::int64_t count,
               const Evidence& evidence) const {
    record(automata.tally, handler,
           {Automata::kProperty, cause, origin, time, count, {}, &evidence});
  }

  void overflow(Tally& tally, Health health) {
    tally.health = health;
    status = health == Health::GaveUp ? Status::GaveUp : Status::Overflow;
  }

  template <class Automata>
  void give_up(Automata& automata, RowNumber where, std::string_view why = {}) {
    overflow(automata.tally, Health::GaveUp);
    if (notes != nullptr) notes->gave_up(notes->context, Automata::kProperty, where, why);
  }
};

struct Outcome {
  Verdict verdict = Verdict::Holds;
  std::int64_t violations = 0;
  std::int64_t pending = 0;      ///< Obligations that rows yet to come will decide.
  RowNumber first_row = kNoRow;  ///< The least row that violates.
  Ticks first_time = 0;
  bool overflowed = false;    ///< It ran out of room or gave up, so the counts may be too low.
  std::int64_t triggers = 0;  ///< Counted only for a property with a probability.
};

/// A property as it would stand if the trace ended.
struct Standing {
  Tally tally;
  std::int64_t triggers = 0;  ///< If it counts them.
};

/// `probability` is null for a property that has none. See Note [Three values from two].
constexpr Outcome outcome_of(const Standing& at_best, const Standing& at_worst,
                             const ShareBound* probability = nullptr) {
  const Tally& certain = at_best.tally;
  const Tally& possible = at_worst.tally;
  Outcome outcome;
  outcome.violations = certain.violations;
  outcome.pending =
      possible.violations > certain.violations ? possible.violations - certain.violations : 0;
  outcome.first_row = certain.first_row;
  outcome.first_time = certain.first_time;
  outcome.overflowed = certain.health != Health::Sound || possible.health != Health::Sound;
  outcome.triggers = at_worst.triggers;
  outcome.verdict = verdict_on(
      {outcome.violations, outcome.pending, outcome.triggers, outcome.overflowed}, probability);
  return outcome;
}

template <class Automata>
auto stand(const Automata& automata, Standing& result, int) -> decltype(void(automata.triggers())) {
  result = {automata.tally, automata.triggers()};
}
template <class Automata>
void stand(const Automata& automata, Standing& result, long) {
  result.tally = automata.tally;
}

/// Tables are too large to copy. But of what matters later, automata that have them change only
/// their tally when they finish.
template <class Automata, class Moment>
auto finish_copy(const Automata& running, Ending ending, Moment& at, Standing& result, int)
    -> decltype(void(Automata::kHasTables)) {
  auto& automata = const_cast<Automata&>(running);
  const Tally before = automata.tally;
  automata.finish(ending, at);
  stand(automata, result, 0);
  automata.tally = before;
}
template <class Automata, class Moment>
void finish_copy(const Automata& running, Ending ending, Moment& at, Standing& result, long) {
  Automata copy = running;
  copy.finish(ending, at);
  stand(copy, result, 0);
}

/// Stands for the keys of a property that has none, whose state is all in its automata. keys.h has
/// its counterpart.
struct NoKeys {
  /// Finishes a copy.
  template <class Automata, class Property, class Bounds>
  void try_ending(const Automata& running, Ending ending, Moment<Property, Bounds>& at,
                  Standing& result) const {
    finish_copy(running, ending, at, result, 0);
  }

  template <class Automata, class Refer>
  void undecided(Automata& automata, RowNumber from, Refer refer) const {
    automata.undecided(from, refer);
  }

  [[nodiscard]] static constexpr std::size_t size() { return 0; }
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_OUTCOME_H
