// A formula that looks ahead, seen as what its parts must do for it to have one truth.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <map>
#include <vector>

#include "vigil/automata/term.h"
#include "vigil/logic/graph.h"

namespace vigil::automata {

/// A formula that is not a negation, and the truth of it that helps the property. A goal's answers
/// say whether it is met.
struct Goal {
  logic::NodeId formula;
  bool truth;

  auto operator<=>(const Goal&) const = default;
};

inline Goal goal_of(const logic::Graph& graph, logic::NodeId formula, bool truth) {
  const logic::Node& node = graph[formula];
  return node.op == logic::Op::Not ? goal_of(graph, node.operands[0], !truth)
                                   : Goal{formula, truth};
}

/// On the rows that are asked, one of the goals must be met.
struct Clause {
  Term asked;
  std::vector<Goal> goals;
};

class Goals {
 public:
  /// Goals of which all, or one, must be met: those known at once, and the rest.
  struct Junction {
    std::vector<Goal> known;
    std::vector<Goal> later;
  };

  Goals(const logic::Graph& graph, logic::NodeId formula, bool truth)
      : graph_(graph), root_(goal_of(graph, formula, truth)) {
    count_uses(root_);
  }

  [[nodiscard]] Goal root() const { return root_; }
  [[nodiscard]] Goal operand(Goal of, std::size_t position) const {
    return goal_of(graph_, graph_[of.formula].operands[position], of.truth);
  }
  [[nodiscard]] bool is_known(Goal g) const { return !graph_.looks_ahead(g.formula); }
  [[nodiscard]] bool is_junction(Goal g, bool any) const {
    return graph_[g.formula].op == (any == g.truth ? logic::Op::Or : logic::Op::And);
  }
  [[nodiscard]] bool has_later_operand(Goal g) const {
    return std::ranges::any_of(graph_[g.formula].operands,
                               [&](logic::NodeId id) { return graph_.looks_ahead(id); });
  }
  /// A lone operator is built again for each use, which then asks only on its own rows. Anything
  /// larger is built once, or nested `<->` would take exponential space.
  [[nodiscard]] bool is_shared(Goal g) const { return has_later_operand(g) && uses_.at(g) > 1; }
  /// Whether it is not taken apart into clauses.
  [[nodiscard]] bool is_whole(Goal g) const {
    return is_shared(g) || (!is_junction(g, true) && !is_junction(g, false));
  }
  /// Whether one operator decides a clause of these, and so can blame a row itself.
  [[nodiscard]] bool is_lone(const std::vector<Goal>& goals) const {
    return goals.size() == 1 && !has_later_operand(goals[0]);
  }

  [[nodiscard]] Junction flatten(Goal g, bool any) const {
    Junction junction;
    gather(g, any, junction);
    return junction;
  }

 private:
  void count_uses(Goal g) {
    if (is_known(g) || ++uses_[g] > 1) return;
    for (std::size_t i = 0; i < graph_[g.formula].operands.size(); ++i) count_uses(operand(g, i));
  }

  void gather(Goal g, bool any, Junction& into) const {
    for (const Goal part : {operand(g, 0), operand(g, 1)}) {
      if (is_known(part)) {
        into.known.push_back(part);
      } else if (is_junction(part, any) && !is_shared(part)) {
        gather(part, any, into);
      } else {
        into.later.push_back(part);
      }
    }
  }

  const logic::Graph& graph_;
  Goal root_;
  std::map<Goal, int> uses_;
};

}  // namespace vigil::automata
