#include "vigil/validate/traces.h"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <utility>

#include "vigil/pipeline/pipeline.h"
#include "vigil/validate/cells.h"
#include "vigil/validate/outcome.h"

namespace vigil::validate {
namespace {

using trace::Decimal;
using trace::Int128;

/// The standard distributions differ between platforms.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t end) { return engine_() % end; }
  bool one_in(std::size_t times) { return below(times) == 0; }
  template <class Choices>
  auto pick(const Choices& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

/// How a column behaves in one trace: it leaves its usual value now and then, for a while.
class Habit {
 public:
  Habit(const std::vector<Cell>& cells, bool is_sparse, Dice& dice)
      : cells_(cells), choices_(cells.size() - (dice.one_in(4) ? 0 : 1)) {
    usual_ = current_ = dice.below(dice.one_in(2) ? 1 : choices_);
    rests_ = dice.pick(is_sparse ? std::array{10, 25, 60, 150} : std::array{1, 1, 2, 6});
    lasts_ = dice.pick(std::array{1, 1, 1, 2, 5, 40});
  }

  const Cell& next(Dice& dice) {
    if (dice.one_in(current_ == usual_ ? rests_ : lasts_)) {
      current_ = current_ != usual_ && !dice.one_in(3) ? usual_ : dice.below(choices_);
    }
    return cells_[current_];
  }

 private:
  const std::vector<Cell>& cells_;
  std::size_t choices_;  ///< The last cell, which is missing, may be left out.
  std::size_t usual_;
  std::size_t current_;
  int rests_;
  int lasts_;
};

void set_times(Rows& rows, const std::array<Int128, 2>& bounds, Int128 tick, Dice& dice) {
  const Int128 share = dice.pick(bounds) / dice.pick(std::array{2, 3, 8, 70, 200});
  const Int128 stride = std::max(tick, share / tick * tick);
  const int repeats = dice.pick(std::array{2, 5, 5, 1000});
  const int aims = dice.pick(std::array{2, 4, 30, 100});
  if (dice.one_in(4) && tick >= 10) tick /= 10;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const Int128 last = rows[i - 1].time.billionths;
    Int128 time = dice.one_in(repeats) ? last : last + stride;
    if (dice.one_in(aims)) {
      time = rows[i - 1 - dice.below(std::min<std::size_t>(i, 4))].time.billionths;
      time += dice.pick(bounds);
      time += tick * dice.pick(std::array{-1, 0, 0, 1});
    }
    rows[i].time = {std::max(time, last)};
  }
}

}  // namespace

Traces::Traces(const logic::Spec& spec)
    : spec_(spec), sheet_(spec), cells_(cells_to_try(spec, sheet_)) {
  const auto add = [&](const logic::Bound& bound) {
    const Int128 amount = sheet_.amount_of(bound.length).billionths;
    if (amount > 0 && std::ranges::count(bounds_, amount) == 0) bounds_.push_back(amount);
    while (amount % tick_ != 0) tick_ /= 10;
  };
  for (const logic::Interval& interval : spec.graph.intervals()) {
    add(interval.lower);
    if (interval.upper) add(*interval.upper);
  }
  if (bounds_.empty()) bounds_ = {tick_};
}

Rows Traces::random(std::uint64_t seed) const {
  Dice dice(seed);
  const std::array bounds{dice.pick(bounds_), dice.pick(bounds_)};
  std::size_t most = seed % 4 == 3 ? 300 : seed % 4 == 2 ? 40 : 10;
  std::size_t least = seed % 4 == 3 ? 60 : 1;
  // A claim that is judged from tables can take time as a power of the rows.
  const auto joins = [](const logic::Property& property) {
    return property.claim && property.strategy.kind <= logic::Strategy::Kind::Prompt;
  };
  if (std::ranges::any_of(spec_.properties, joins)) {
    most = std::min<std::size_t>(most, 140);
  } else if (seed % 64 == 63) {
    least = trace::ReadOptions().batch_rows;
    if (sheet_.clock().source == trace::ClockRequest::Source::Rows) {
      least += static_cast<std::size_t>(std::min<Int128>(bounds[0] / Decimal::kOne, 20'000));
    }
    most += least;
  }
  Rows rows(least + dice.below(most - least + 1));

  const bool is_sparse = rows.size() > 40 && !dice.one_in(3);
  for (const std::vector<Cell>& cells : cells_) {
    Habit habit(cells, is_sparse, dice);
    for (Row& row : rows) row.cells.push_back(habit.next(dice));
  }
  set_times(rows, bounds, tick_, dice);
  return rows;
}

std::optional<std::vector<Letter>> Traces::word_of(
    const Rows& rows, const std::vector<logic::NodeId>& predicates) const {
  logic::Spec spec = spec_;
  spec.properties.clear();
  Letter all_true;
  for (const logic::NodeId predicate : predicates) {
    spec.properties.push_back({.demand = {predicate}});
    all_true[predicate] = true;
  }
  const pipeline::Checker checker =
      pipeline::compile(std::move(spec), {.engine = pipeline::EngineKind::Reference});
  const std::optional<std::vector<Outcome>> outcomes =
      outcomes_of(checker, sheet_, sheet_.text_of(rows));
  if (!outcomes) return std::nullopt;
  std::vector<Letter> word(rows.size(), all_true);
  for (std::size_t i = 0; i < predicates.size(); ++i) {
    for (const Blamed& blamed : (*outcomes)[i].front().rows)
      word[blamed.row][predicates[i]] = false;
  }
  return word;
}

/// Climbs from the plainest row, by the change of one or two cells that fits best.
std::vector<Cell> Traces::cells_like(const Letter& letter) const {
  constexpr int kRounds = 12;
  constexpr std::size_t kTries = 64;
  std::vector<logic::NodeId> predicates;
  for (const auto& [predicate, truth] : letter) predicates.push_back(predicate);
  Row best;
  for (const std::vector<Cell>& cells : cells_) best.cells.push_back(cells.front());
  Dice dice(0);
  for (int round = 0; round < kRounds && !cells_.empty(); ++round) {
    Rows tries(kTries, best);
    for (std::size_t i = 2; i < 2 * kTries; ++i) {
      const std::size_t column = dice.below(cells_.size());
      tries[i / 2].cells[column] = dice.pick(cells_[column]);
    }
    const std::optional<std::vector<Letter>> word = word_of(tries, predicates);
    if (!word) break;
    const auto closest = std::ranges::max_element(*word, {}, [&](const Letter& found) {
      return std::ranges::count_if(
          letter, [&](const auto& wanted) { return found.at(wanted.first) == wanted.second; });
    });
    best = tries[closest - word->begin()];
    if (*closest == letter) break;
  }
  return best.cells;
}

Rows Traces::spelling(const std::vector<Letter>& word) const {
  std::map<Letter, std::vector<Cell>> known;
  Rows rows;
  for (const Letter& letter : word) {
    if (!known.contains(letter)) known[letter] = cells_like(letter);
    rows.push_back({{std::ssize(rows) * tick_}, known[letter]});
  }
  return rows;
}

}  // namespace vigil::validate
