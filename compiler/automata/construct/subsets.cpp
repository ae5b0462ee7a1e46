#include "vigil/automata/construct/subsets.h"

#include <algorithm>
#include <map>
#include <utility>

namespace vigil::automata {
namespace {

constexpr std::size_t kMostMovesPerLocation = 4;

bool does_nothing(const Regrouping& move, std::size_t from) {
  for (std::size_t place = 0; place < move.sources.size(); ++place) {
    if (move.sources[place] != Places{place}) return false;
  }
  return move.to == from && move.failed.empty();
}

class Search {
 public:
  explicit Search(const SubsetOptions& options) : options_(options) {}

  std::vector<Subset> run(const Alphabet& alphabet, std::span<const Clause> clauses) && {
    Unfolding row(alphabet);
    Guard fresh(true);
    for (std::size_t i = 0; i < clauses.size(); ++i) {
      Guard holds = !alphabet.asked(i);
      for (const Goal g : clauses[i].goals) holds = holds | row.met(g.formula, g.truth);
      fresh = fresh & holds;
    }
    position_of({});
    for (std::size_t from = 0; from < subsets_.size(); ++from) {
      std::vector<Guard> next = subsets_[from].residuals;
      for (Guard& residual : next) residual = row.advanced(residual);
      if (next.empty() || !options_.obliges_once) next.push_back(fresh);
      for (const Outcome& outcome : alphabet.outcomes(next, most_moves())) add(from, outcome);
    }
    return std::move(subsets_);
  }

 private:
  [[nodiscard]] std::size_t most_moves() const { return options_.most * kMostMovesPerLocation; }

  std::size_t position_of(const std::vector<Guard>& residuals) {
    const auto [known, is_new] = positions_.try_emplace(residuals, subsets_.size());
    if (is_new) subsets_.push_back({residuals});
    if (subsets_.size() > options_.most) throw OverBudget();
    return known->second;
  }

  Regrouping move_of(const Outcome& outcome) {
    Regrouping move{outcome.rows};
    std::vector<Guard> open;
    for (std::size_t place = 0; place < outcome.residuals.size(); ++place) {
      const Guard& residual = outcome.residuals[place];
      const auto is_weaker_than = [&](const Guard& older) { return older.implies(residual); };
      if (residual.is(false)) {
        move.failed.push_back(place);
      } else if (residual.is(true) ||
                 (options_.first_will_do && std::ranges::any_of(open, is_weaker_than))) {
        move.passed.push_back(place);
      } else if (const auto same = std::ranges::find(open, residual); same != open.end()) {
        move.sources[same - open.begin()].push_back(place);
      } else {
        open.push_back(residual);
        move.sources.push_back({place});
      }
    }
    move.to = position_of(open);
    return move;
  }

  void add(std::size_t from, const Outcome& outcome) {
    Regrouping move = move_of(outcome);
    if (does_nothing(move, from)) return;
    std::vector<Regrouping>& moves = subsets_[from].moves;
    const auto same = std::ranges::find_if(moves, [&](const Regrouping& other) {
      return other.to == move.to && other.failed == move.failed && other.sources == move.sources;
    });
    if (same != moves.end()) {
      same->rows = same->rows | move.rows;
      return;
    }
    moves.push_back(std::move(move));
    if (++moves_ > most_moves()) throw OverBudget();
  }

  SubsetOptions options_;
  std::vector<Subset> subsets_;
  std::map<std::vector<Guard>, std::size_t> positions_;
  std::size_t moves_ = 0;
};

}  // namespace

std::vector<Subset> subsets_of(const Alphabet& alphabet, std::span<const Clause> clauses,
                               const SubsetOptions& options) {
  return Search(options).run(alphabet, clauses);
}

}  // namespace vigil::automata
