// How an emitted monitor records violations and comes to a verdict.
#ifndef VIGIL_MONITOR_OUTCOME_H
#define VIGIL_MONITOR_OUTCOME_H

#include <cstdint>
#include <string_view>

#include "status.h"
#include "types.h"
#include "verdict.h"
#include "violation.h"

namespace vigil {

template <class Property>
struct Violation {
  Property property;
  Cause cause;
  RowNumber row;  ///< The row whose obligation failed, counted from 0; not the one that showed it.
  Ticks time;     ///< That row's time.
  /// More than 1 if later rows failed with it, and the monitor does not keep each.
  std::int64_t count;
  std::string_view key;  ///< Empty for a property that has no key. Valid during the call.
};

template <class Property>
struct Handler {
  using Callback = void (*)(void* context, const Violation<Property>& violation);
  Callback callback = nullptr;
  void* context = nullptr;
};

/// What a full queue has done to a property.
enum class Health : std::uint8_t {
  Sound,
  Lossy,    ///< It may have missed violations.
  Stopped,  ///< It could no longer tell a violation from none, and ignores all rows.
};

struct Tally {
  std::int64_t violations = 0;
  RowNumber first_row = kNoRow;
  Ticks first_time = 0;
  Health health = Health::Sound;

  [[nodiscard]] constexpr bool stopped() const { return health == Health::Stopped; }

  template <class Visit>
  void parts(Visit& visit) {
    visit(violations, first_row, first_time, health);
  }
};

/// Out of line, so that the code that runs on every row stays small.
template <class Property>
[[gnu::noinline, gnu::cold]] void record(Tally& tally, const Handler<Property>& handler,
                                         Property property, Cause cause, RowNumber row, Ticks time,
                                         std::int64_t count) {
  tally.violations += count;
  if (row < tally.first_row) {
    tally.first_row = row;
    tally.first_time = time;
  }
  if (handler.callback != nullptr) {
    handler.callback(handler.context, {property, cause, row, time, count, {}});
  }
}

/// What a property's automata need to know besides the row's fields.
template <class Property, class Bounds>
struct Moment {
  Ticks now;
  RowNumber row;
  const Bounds& bounds;
  const Handler<Property>& handler;
  Status status = Status::Ok;

  template <class Automata>
  void violate(Automata& automata, Cause cause, RowNumber origin, Ticks time,
               std::int64_t count = 1) const {
    record(automata.tally, handler, Automata::kProperty, cause, origin, time, count);
  }

  void overflow(Tally& tally, Health health) {
    tally.health = health;
    status = Status::Overflow;
  }
};

struct Outcome {
  Verdict verdict = Verdict::Holds;
  std::int64_t violations = 0;
  std::int64_t pending = 0;      ///< Obligations that rows yet to come will decide.
  RowNumber first_row = kNoRow;  ///< The least row that violates.
  Ticks first_time = 0;
  bool overflowed = false;  ///< A queue was full, so the counts may be too low.
};

constexpr Outcome outcome_of(const Tally& certain, const Tally& possible) {
  Outcome outcome;
  outcome.violations = certain.violations;
  outcome.pending =
      possible.violations > certain.violations ? possible.violations - certain.violations : 0;
  outcome.first_row = certain.first_row;
  outcome.first_time = certain.first_time;
  outcome.overflowed = certain.health != Health::Sound || possible.health != Health::Sound;
  if (outcome.pending > 0 || outcome.overflowed) outcome.verdict = Verdict::Inconclusive;
  if (outcome.violations > 0) outcome.verdict = Verdict::Violated;
  return outcome;
}

/// The tally if the trace ended now. See Note [Three values from two].
template <class Automata, class Property, class Bounds>
void tally_at_end(const Automata& running, Ending ending, Moment<Property, Bounds>& at,
                  Tally& result) {
  Automata copy = running;
  copy.finish(ending, at);
  result = copy.tally;
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_OUTCOME_H
