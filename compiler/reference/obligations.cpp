#include "vigil/reference/obligations.h"

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "vigil/reference/formulas.h"
#include "vigil/reference/stretches.h"
#include "vigil/reference/truth.h"

namespace vigil::reference {
namespace {

/// Each unknown Q or R doubles the work of trying them all.
constexpr std::size_t kMostGuesses = 8;

/// What the stretches that a row lies in have to say about it.
struct Outcome {
  Truth holds = Truth::True;
  bool triggered = false;
};
using Outcomes = std::vector<Outcome>;

/// A row on which the scope's Q, or else its R, is unknown.
struct Doubt {
  RowNumber row;
  bool of_q;
};

/// The rows on which Q and R are true, and those on which they might be.
struct Borders {
  std::vector<bool> q;
  std::vector<bool> r;
  std::vector<Doubt> doubts;  ///< In the order of their rows.
};

class Judge {
 public:
  Judge(const logic::Property& property, Evaluation& evaluation)
      : property_(property),
        context_(evaluation.context),
        end_(evaluation.end),
        rows_(std::ssize(context_.times)),
        whole_(evaluation.whole) {}

  Judgement judgement() {
    const Borders borders = find_borders();
    const Outcomes outcomes =
        borders.doubts.size() <= kMostGuesses ? try_every_guess(borders) : stop_at_doubt(borders);

    Judgement result;
    result.exact = borders.doubts.empty();
    for (RowNumber row = 0; row < rows_; ++row) {
      if (outcomes[row].holds == Truth::False) result.violations.push_back(row);
      if (outcomes[row].holds == Truth::Unknown) result.pending.push_back(row);
      if (outcomes[row].triggered) ++result.triggers;
    }
    return result;
  }

 private:
  Borders find_borders() {
    const logic::Scope& scope = property_.scope;
    const bool only_the_first = scope.kind == logic::Scope::Kind::Before ||
                                (scope.kind == logic::Scope::Kind::After && !scope.every_opening);
    Borders borders{std::vector<bool>(rows_), std::vector<bool>(rows_), {}};
    for (RowNumber row = 0; row < rows_; ++row) {
      const Truth q = scope.opens ? whole_.at(scope.opens->node, row) : Truth::False;
      const Truth r = scope.closes ? whole_.at(scope.closes->node, row) : Truth::False;
      borders.q[row] = q == Truth::True;
      borders.r[row] = r == Truth::True;
      if (q == Truth::Unknown) borders.doubts.push_back({row, true});
      if (r == Truth::Unknown) borders.doubts.push_back({row, false});
      if (only_the_first && either(q, r) == Truth::True) break;
    }
    return borders;
  }

  /// A row is decided if every way of settling the doubts decides it alike. With no doubts, there
  /// is just one way.
  Outcomes try_every_guess(Borders borders) {
    Outcomes agreed;
    for (unsigned guess = 0; guess < 1U << borders.doubts.size(); ++guess) {
      for (std::size_t i = 0; i < borders.doubts.size(); ++i) {
        const Doubt doubt = borders.doubts[i];
        (doubt.of_q ? borders.q : borders.r)[doubt.row] = (guess >> i & 1U) != 0;
      }
      Outcomes outcomes(rows_);
      for (const Stretch stretch : stretches_of(property_.scope, borders.q, borders.r, end_)) {
        judge_stretch(stretch, outcomes);
      }
      if (guess == 0) agreed = outcomes;
      for (RowNumber row = 0; row < rows_; ++row) {
        if (outcomes[row].holds != agreed[row].holds) agreed[row].holds = Truth::Unknown;
        if (outcomes[row].triggered) agreed[row].triggered = true;
      }
    }
    return agreed;
  }

  /// Judges the stretches that no doubt can change; the rows of any other might yet violate.
  Outcomes stop_at_doubt(const Borders& borders) {
    const RowNumber first_doubt = borders.doubts.front().row;
    RowNumber unsure = first_doubt;
    Outcomes outcomes(rows_);
    for (const Stretch stretch : stretches_of(property_.scope, borders.q, borders.r, end_)) {
      if (stretch.begin < first_doubt && (stretch.end <= first_doubt || !property_.scope.closes)) {
        judge_stretch(stretch, outcomes);
      } else {
        unsure = std::min(unsure, stretch.begin);
      }
    }
    for (RowNumber row = unsure; row < rows_; ++row) {
      outcomes[row] = {both(outcomes[row].holds, Truth::Unknown), true};
    }
    return outcomes;
  }

  void judge_stretch(Stretch stretch, Outcomes& outcomes) {
    const bool first_row_only = property_.at == logic::Property::At::FirstRow;
    if (stretch.begin == stretch.end) {
      if (first_row_only) outcomes[stretch.end] = {Truth::False, true};
      return;
    }

    Formulas formulas(context_, stretch, &whole_);
    const TickRange window = context_.ranges[index(property_.window)];
    const RowNumber stop = first_row_only ? stretch.begin + 1 : stretch.end;
    for (RowNumber row = stretch.begin; row < stop; ++row) {
      Outcome& outcome = outcomes[row];
      if (outcome.holds == Truth::False) continue;  // A row counts once.
      if (!admits(window, context_.times[row] - context_.times[stretch.begin])) continue;
      const Truth trigger =
          property_.trigger ? formulas.at(property_.trigger->node, row) : Truth::True;
      if (trigger == Truth::False) continue;

      Truth holds = either(negation(trigger), formulas.at(property_.demand.node, row));
      if (stretch.ending == Stretch::Ending::Provisional) holds = either(holds, Truth::Unknown);
      outcome = {both(outcome.holds, holds), true};
    }
  }

  const logic::Property& property_;
  Context context_;
  End end_;
  RowNumber rows_;
  Formulas& whole_;
};

}  // namespace

Judgement judge_obligations(const logic::Property& property, Evaluation& evaluation) {
  Judgement result = Judge(property, evaluation).judgement();
  result.gave_up = evaluation.expressions.gave_up();
  return result;
}

}  // namespace vigil::reference
