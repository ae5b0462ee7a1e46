// How far rows are from the next, or the last, row of a signal in their case.
#pragma once

#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_temporal/view.h"

namespace vigil::mine::temporal {

struct Answer {
  Place from = 0;
  Place by = 0;  ///< Means nothing if there is no answer.
  Ticks delay = kNever;
};

/// A signal, looked for in one direction.
struct Reach {
  const View& view;
  const Places& target;
  bool is_ahead = true;

  /// Calls `take` with each place's answer, until it returns false; and returns what it last did.
  /// The places ascend. If `strictly`, none answers itself.
  template <class Take>
  bool each(const Places& places, bool strictly, Take take) const {
    std::size_t at = 0;
    for (const Place place : places) {
      at = seek(target, at, strictly == is_ahead ? place + 1 : place);
      const Case& own = view.case_of(place);
      Answer answer{place};
      if (is_ahead && at < target.size() && target[at] < own.end) {
        answer = {place, target[at], view.times[target[at]] - view.times[place]};
      } else if (!is_ahead && at > 0 && target[at - 1] >= own.begin) {
        answer = {place, target[at - 1], view.times[place] - view.times[target[at - 1]]};
      }
      if (!take(answer)) return false;
    }
    return true;
  }

  [[nodiscard]] std::vector<Answer> all(const Places& places, bool strictly) const {
    std::vector<Answer> answers;
    answers.reserve(places.size());
    each(places, strictly, [&](const Answer& answer) {
      answers.push_back(answer);
      return true;
    });
    return answers;
  }

  /// How much of the trace lies in this direction.
  [[nodiscard]] Ticks room(Place place) const {
    return is_ahead ? view.time_left(place) : view.times[place];
  }

  /// Whether a trigger's wording leaves this row out.
  [[nodiscard]] bool excuses(Excuse excuse, Place place, Ticks bound) const {
    switch (excuse) {
      case Excuse::None: return false;
      case Excuse::End: return view.time_left(place) <= bound;
      case Excuse::Start: return view.times[place] - view.times[view.case_of(place).begin] <= bound;
      case Excuse::FirstRow: return view.case_of(place).begin == place;
    }
    return false;
  }
};

}  // namespace vigil::mine::temporal
