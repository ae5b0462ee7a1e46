// What an untimed obligation still asks, after each row.
//
// Note [Residuals]. `a until b` holds on a row if b does, or if a does and it holds from the next
// row on. So what is left of an obligation after a row is a Boolean function of what each `until`
// will be from the next row on: its residual (Bacchus and Kabanza's progression). An `until` has
// one variable for turning out true and another for turning out false, so a residual is monotone,
// and is constant exactly when Kleene's rules decide it. `x or not x` therefore still waits.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "vigil/automata/construct/goals.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/guards.h"

namespace vigil::automata {

/// Whether all that looks ahead in them is a connective or an `until` with no time bound.
bool can_progress(const logic::Graph& graph, std::span<const Clause> clauses);

/// The rows on which some functions come to these residuals.
struct Outcome {
  Guard rows;
  std::vector<Guard> residuals;
};

/// The variables of some clauses: first those that a row gives, then two for each `until`.
class Alphabet {
 public:
  /// Requires `can_progress`. Adds the stages of all that does not look ahead, as the plain
  /// construction would, so what can fail does so whether or not an edge reads it.
  Alphabet(const logic::Graph& graph, Signals& signals, std::span<const Clause> clauses);

  [[nodiscard]] const logic::Graph& graph() const { return graph_; }
  [[nodiscard]] const Guards& guards() const { return guards_; }
  [[nodiscard]] const Guard& asked(std::size_t clause) const { return asked_[clause]; }
  /// Requires that it does not look ahead.
  [[nodiscard]] const Guard& truth(logic::NodeId formula) const { return known_.at(formula); }

  [[nodiscard]] Guard from_next_row(Goal until) const;
  /// The other way round. Those of an `until` come after those of its operands.
  [[nodiscard]] Goal goal(std::size_t variable) const { return goals_[variable - atoms_]; }

  [[nodiscard]] bool holds_at_closed_end(Guard residual) const;
  /// Together they cover all rows. Throws OverBudget if there are more than `most`.
  [[nodiscard]] std::vector<Outcome> outcomes(std::vector<Guard> functions, std::size_t most) const;

 private:
  Guard add_known(logic::NodeId formula, Signals& signals);

  const logic::Graph& graph_;
  Guards guards_;
  std::vector<Guard> asked_;
  std::map<logic::NodeId, Guard> known_;
  std::size_t atoms_ = 0;
  std::vector<Goal> goals_;
  /// By an `until`'s operands, since from the next row on it is the same whether or not strict.
  std::map<std::vector<logic::NodeId>, std::size_t> variables_;
};

/// Goals on one row, as functions of that row and of the next ones.
class Unfolding {
 public:
  explicit Unfolding(const Alphabet& alphabet) : alphabet_(alphabet) {}
  virtual ~Unfolding() = default;

  Guard met(logic::NodeId formula, bool truth);
  /// What the row before left, in the same terms.
  Guard advanced(const Guard& residual);

 private:
  /// What a junction or an `until` waits for before it says anything of this row.
  virtual Guard turn_of(logic::NodeId /*formula*/) { return Guard(true); }
  Guard from_this_row(Goal g);

  const Alphabet& alphabet_;
  std::map<Goal, Guard> unfolded_;
};

}  // namespace vigil::automata
