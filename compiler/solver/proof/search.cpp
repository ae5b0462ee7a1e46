#include "vigil/solver/proof/search.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <unordered_set>
#include <utility>

namespace vigil::solver::proof {
namespace {

using automata::Guard;

constexpr std::size_t kMostProductSteps = 1'000'000;
constexpr std::size_t kStepsPerLook = 4096;

class ProductSearch {
 public:
  explicit ProductSearch(const Budget& budget) : budget_(budget) {}

  Proof run(std::span<const Factor> factors, std::span<const Possibilities* const> letters) {
    try {
      // Variables are numbered as the factors meet them, which keeps those of one factor close.
      for (const Factor& factor : factors) {
        for (const logic::NodeId atom : factor.machine->atoms) variable(atom);
      }
      for (const Possibilities* some : letters) possible_ = possible_ & guard_of(*some);
      for (const Factor& factor : factors) tables_.push_back(table_of(factor));
      explore();
    } catch (const automata::OverBudget&) {
      proof_.is_exact = false;
    }
    return proof_;
  }

 private:
  using Place = std::u16string;  ///< A state of each factor.
  struct Row {
    bool is_final;
    std::vector<std::pair<char16_t, Guard>> moves;
  };

  Guard variable(logic::NodeId atom) {
    return Guard::variable(variables_.try_emplace(atom, variables_.size()).first->second);
  }

  Guard guard_of(const Possibilities& some) {
    Guard any(false);
    for (const std::vector<bool>& truths : some.truths) {
      Guard all(true);
      for (std::size_t i = 0; i < truths.size(); ++i) {
        all = all & (truths[i] ? variable(some.atoms[i]) : !variable(some.atoms[i]));
      }
      any = any | all;
    }
    return any;
  }

  Guard guard_of(const Machine& machine, const std::vector<automata::Cube>& cubes) {
    Guard any(false);
    for (const automata::Cube& cube : cubes) {
      Guard all(true);
      for (const auto [place, truth] : cube) {
        all = all & (truth ? variable(machine.atoms[place]) : !variable(machine.atoms[place]));
      }
      any = any | all;
    }
    return any;
  }

  /// Without the moves to states from which the factor can no longer be suited.
  std::vector<Row> table_of(const Factor& factor) {
    std::vector<Row> table;
    std::vector<bool> is_live;
    for (const Machine::State& state : factor.machine->states) {
      Row& row = table.emplace_back(Row{state.accepts == factor.accepts, {}});
      is_live.push_back(row.is_final);
      for (const Machine::Move& move : state.moves) {
        const Guard rows = guard_of(*factor.machine, move.rows);
        if (!(rows & possible_).is(false)) row.moves.emplace_back(move.to, rows);
      }
    }
    const auto leads_on = [&](const auto& move) -> bool { return is_live[move.first]; };
    for (bool grew = true; std::exchange(grew, false);) {
      for (std::size_t i = table.size(); i-- > 0;) {
        if (!is_live[i] && std::ranges::any_of(table[i].moves, leads_on)) is_live[i] = grew = true;
      }
    }
    for (Row& row : table) std::erase_if(row.moves, std::not_fn(leads_on));
    return table;
  }

  void explore() {
    // The start is not marked as seen, since a word has a letter.
    std::vector<Place> level{Place(tables_.size(), 0)};
    for (; !level.empty(); ++proof_.rows) {
      for (const Place& from : level) {
        Place to = from;
        if (step(from, to, 0, possible_)) {
          proof_.is_exact = true;
          return;
        }
      }
      level = std::exchange(next_level_, {});
    }
    proof_.is_impossible = true;
  }

  /// Moves the factors from the i-th on, on one of these rows. True once all are suited.
  bool step(const Place& from, Place& to, std::size_t i, const Guard& rows) {
    if (rows.is(false)) return false;
    if (++steps_ > kMostProductSteps) throw automata::OverBudget();
    if (steps_ % kStepsPerLook == 0) budget_.heed();
    if (i == tables_.size()) {
      if (!seen_.insert(to).second) return false;
      next_level_.push_back(to);
      while (i > 0 && tables_[i - 1][to[i - 1]].is_final) --i;
      return i == 0;
    }
    return std::ranges::any_of(tables_[i][from[i]].moves, [&](const auto& move) {
      to[i] = move.first;
      return step(from, to, i + 1, rows & move.second);
    });
  }

  const automata::Guards lock_;
  const Budget& budget_;
  std::map<logic::NodeId, std::size_t> variables_;
  Guard possible_{true};
  std::vector<std::vector<Row>> tables_;
  std::unordered_set<Place> seen_;
  std::vector<Place> next_level_;
  std::size_t steps_ = 0;
  Proof proof_;
};

}  // namespace

Proof search_product(std::span<const Factor> factors, std::span<const Possibilities* const> letters,
                     const Budget& budget) {
  return ProductSearch(budget).run(factors, letters);
}

}  // namespace vigil::solver::proof
