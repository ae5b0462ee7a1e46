#include "vigil/validate/guesses.h"

namespace vigil::validate {
namespace {

using automata::Sort;

constexpr std::size_t kMostGuesses = 64;
constexpr std::size_t kMostQuestions = 10'000;
/// No trace has so many rows, so a row is less than kNoRow.
constexpr std::int64_t kBeyondRows = kNoRow / 2;

}  // namespace

bool Guesses::next() {
  while (!guesses_.empty() && guesses_.back()) guesses_.pop_back();
  if (guesses_.empty()) return false;
  guesses_.back() = true;
  used_ = questions_ = 0;
  next_unknown_ = first_unknown_;
  letter_.clear();
  fed_.clear();
  signs_.clear();
  return true;
}

bool Guesses::guess() {
  if (used_ == kMostGuesses) throw Undecided("too many states");
  if (used_ == guesses_.size()) guesses_.push_back(false);
  return guesses_[used_++];
}

bool Guesses::holds(logic::NodeId predicate) {
  if (!letter_.contains(predicate)) letter_[predicate] = guess();
  return letter_[predicate];
}

void Guesses::feed(logic::NodeId formula, bool truth) {
  if (fed_.emplace(formula, truth).first->second != truth) throw Undecided("a window");
}

bool Guesses::is_positive(const Number& number, Sort sort) {
  if (++questions_ > kMostQuestions) throw Undecided("a phase that may not end");
  const Number opposite = Number{1} - number;  // Just one of the two is positive.
  if (number.least() > 0) return true;
  if (opposite.least() > 0) return false;
  if (sort == Sort::Row && number.constant > kBeyondRows) return true;
  if (sort == Sort::Row && opposite.constant > kBeyondRows) return false;
  if (!signs_.contains(number)) {
    const bool sign = guess();
    signs_.insert({{number, sign}, {opposite, !sign}});
  }
  return signs_[number];
}

Number Guesses::bound(logic::IntervalId interval, bool upper) {
  const int name = -1 - 2 * static_cast<int>(logic::index(interval));
  // `[0, 0)` ends at -1.
  return upper ? Number::unknown(name - 1) - Number{1} : Number::unknown(name);
}

Number Guesses::anything(Sort sort) {
  if (sort == Sort::Flag) return {guess() ? 1 : 0};
  if (sort == Sort::Row) throw Undecided("an entry that may not be there");
  const Number part = new_unknown();
  return part - new_unknown();
}

}  // namespace vigil::validate
