#include "vigil/passes/layout/costs.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "vigil/automata/moves.h"

namespace vigil::passes {
namespace {

using automata::Code;
using automata::Move;
using automata::Moves;
using logic::index;

// In cycles, fitted to generated code on an x86-64 server.
constexpr double kMiss = 34;     // A branch that was not foreseen.
constexpr double kTest = 0.8;    // A guard and its branch, when that was foreseen.
constexpr double kAtom = 0.5;    // Adding one to a position.
constexpr double kLookUp = 1;    // Of an effect.
constexpr double kChain = 2;     // Of the next location, which waits for the last.
constexpr double kSelect = 0.7;  // An assignment that has no branch.

/// By the atoms' truths, as Moves numbers them.
std::vector<double> chances_of(const Moves& table, const Rates& rates) {
  std::vector<double> chances{1};
  for (const automata::Term& atom : table.atoms) {
    const auto known = rates.wires.find(static_cast<automata::WireId>(atom.value));
    const bool is_known = atom.op == automata::Term::Op::Wire && known != rates.wires.end();
    const double holds = is_known ? known->second : rates.other_atoms;
    for (std::size_t i = 0, half = chances.size(); i < half; ++i) {
      chances.push_back(chances[i] * holds);
      chances[i] *= 1 - holds;
    }
  }
  return chances;
}

/// The automaton as a Markov chain, whose atoms are drawn anew on each row.
class Chain {
 public:
  Chain(const Moves& table, const Rates& rates)
      : table_(table),
        chances_(chances_of(table, rates)),
        shares_(table.moves.size() / chances_.size()) {
    shares_[0] = 1;
    constexpr int kRounds = 48;
    for (int round = 0; round < kRounds; ++round) {
      // Half stays put, which settles a chain that goes round in a cycle.
      std::vector<double> next(shares_.size());
      each([&](std::size_t from, const Move& move, double chance) {
        next[from] += chance / 2;
        next[index(move.to)] += chance / 2;
      });
      shares_ = std::move(next);
    }
  }

  /// Calls `visit(from, move, chance)` with the share of all rows that make each move.
  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t i = 0; i < table_.moves.size(); ++i) {
      const std::size_t from = i % shares_.size();
      visit(from, table_.moves[i], shares_[from] * chances_[i / shares_.size()]);
    }
  }

  /// The share of rows on which `way(move)` is not the likeliest one, for someone who knows the
  /// location or does not.
  template <class Way>
  [[nodiscard]] double misses(bool knows_location, Way way) const {
    std::vector<std::map<std::size_t, double>> ways(shares_.size());
    each([&](std::size_t from, const Move& move, double chance) {
      ways[knows_location ? from : 0][way(move)] += chance;
    });
    double missed = 1;
    for (const auto& chances : ways) {
      double likeliest = 0;
      for (const auto& [taken, chance] : chances) likeliest = std::max(likeliest, chance);
      missed -= likeliest;
    }
    return missed;
  }

 private:
  const Moves& table_;
  std::vector<double> chances_;
  std::vector<double> shares_;  ///< Of rows, by the location at which they are read.
};

/// The cycles that a miss of the Chain's stands for.
double miss_cost(const Chain& chain, const Rates& rates) {
  double implied = 0;
  chain.each([&](std::size_t from, const Move& move, double chance) {
    if (index(move.to) != from) implied += chance;
  });
  const double busy = rates.moves && implied > 0 ? std::min(*rates.moves / implied, 1.0) : 1;
  return kMiss * rates.surprise * busy;
}

double branch_cycles(const Moves& table, const Rates& rates) {
  const Chain chain(table, rates);
  double tests = 0;
  chain.each([&](std::size_t, const Move& move, double chance) { tests += chance * move.tests; });
  const auto way = [&](const Move& move) {
    return index(move.to) * table.effects.size() + move.effect;
  };
  return kTest * tests + miss_cost(chain, rates) * chain.misses(!rates.has_keys, way);
}

double table_cycles(const Moves& table, const Rates& rates) {
  double cycles = kAtom * static_cast<double>(table.atoms.size());
  if (table.moves.size() >> table.atoms.size() > 1) cycles += rates.has_keys ? kLookUp : kChain;
  if (table.effects.size() > 1) cycles += kLookUp;
  for (std::size_t i = 1; i < table.first_branching; ++i) {
    cycles += kSelect * static_cast<double>(table.effects[i].size());
  }
  if (table.first_branching == table.effects.size()) return cycles;
  const Chain chain(table, rates);
  const auto way = [&](const Move& move) {
    return move.effect < table.first_branching ? 0 : move.effect;
  };
  return cycles + kTest + miss_cost(chain, rates) * chain.misses(false, way);
}

/// With no table to go by: every guard is tried, and every other row takes an edge.
double plain_cycles(const automata::Automaton& automaton, const Rates& rates) {
  const auto guards = std::ranges::count_if(automaton.edges, [](const automata::Edge& edge) {
    return edge.phase == automata::Phase::Peek || edge.phase == automata::Phase::Take;
  });
  if (guards == 0) return 0;
  return kTest * static_cast<double>(guards) + kMiss * rates.surprise * rates.moves.value_or(0.5);
}

}  // namespace

double cycles_a_row(const automata::Automaton& automaton, Code code, const Rates& rates) {
  const std::optional<Moves> table = automata::moves_of(automaton);
  if (code == Code::Branches) {
    return table ? branch_cycles(*table, rates) : plain_cycles(automaton, rates);
  }
  if (code == Code::Table && table) return table_cycles(*table, rates);
  return std::numeric_limits<double>::infinity();
}

}  // namespace vigil::passes
