// Tries every way in which one event can go, when its predicates and numbers are unknown.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "vigil/validate/interpreter.h"

namespace vigil::validate {

/// The truth of some predicates on one row.
using Letter = std::map<logic::NodeId, bool>;

/// Guesses what it cannot know, and gives the same answer if it is asked again. Its guesses need
/// not be possible together, so it covers all that can happen and more. The caller runs the event
/// from the same state for as long as `next` holds.
class Guesses : public World {
 public:
  /// The state's unknowns are numbered from 0 up to this.
  explicit Guesses(int unknowns) : first_unknown_(unknowns), next_unknown_(unknowns) {}

  /// Moves on to the next combination of guesses; false if there is none.
  bool next();
  [[nodiscard]] const Letter& letter() const { return letter_; }
  Number new_unknown() { return Number::unknown(next_unknown_++); }

  bool holds(logic::NodeId predicate) override;
  /// A window is taken for one predicate on both sides, so it must be fed alike. Throws Undecided.
  void feed(logic::NodeId formula, bool truth) override;
  bool is_positive(const Number& number, automata::Sort sort) override;
  Number bound(logic::IntervalId interval, bool upper) override;
  Number anything(automata::Sort sort) override;

 private:
  bool guess();

  int first_unknown_;
  int next_unknown_;
  std::vector<bool> guesses_;
  std::size_t used_ = 0;
  std::size_t questions_ = 0;
  Letter letter_;
  Letter fed_;
  std::map<Number, bool> signs_;
};

}  // namespace vigil::validate
