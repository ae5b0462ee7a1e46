#include "vigil/solver/proof/axioms.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "vigil/solver/proof/ages.h"

namespace vigil::solver::proof {
namespace {

using logic::NodeId;
using logic::Op;

/// Of those that relate atoms. Their number grows with the cube of that of the atoms.
constexpr std::size_t kMostRelations = 12;

class AxiomWriter {
 public:
  AxiomWriter(logic::Spec& spec, Skeleton& skeleton)
      : spec_(spec), graph_(spec.graph), f_(spec.graph), skeleton_(skeleton) {}

  Axioms write(const std::vector<Fact>& facts, Reach reach) && {
    for (const Fact fact : facts) visit(fact.formula, fact.always);
    if (reach == Reach::Single) return std::move(axioms_);
    const std::vector<NodeId> wanted = bounded_[1];
    const std::vector<NodeId> unwanted = bounded_[0];
    for (const NodeId from : wanted) {
      for (const NodeId to : unwanted) {
        if (from != to && have_common_condition(from, to)) relate(from, to);
      }
    }
    if (reach == Reach::Pairs) return std::move(axioms_);
    for (const NodeId to : unwanted) {
      for (const NodeId second : wanted) {
        if (!have_common_condition(second, to)) continue;
        for (const NodeId first : wanted) chain(first, second, to);
      }
    }
    return std::move(axioms_);
  }

 private:
  /// Notes that the facts gain if the formula has this truth.
  void visit(NodeId id, bool truth) {
    if (!visited_.emplace(id, truth).second) return;
    const logic::Node node = graph_[id];
    if (is_guessed(graph_, id)) {
      define(id, truth);
    } else if (is_atom(graph_, id)) {
      const bool compares = node.op >= Op::Equal && node.op <= Op::GreaterEqual;
      if (truth && compares && needs_earlier_row(node))
        add(id, f_.negation(f_.temporal().first_row()));
      return;
    } else if (node.op == Op::Excess) {
      bounded_.at(truth ? 1 : 0).push_back(id);  // A larger count may be guessed.
    }
    for (const NodeId operand : node.operands) {
      if (node.op != Op::Not) visit(operand, truth);
      if (node.op == Op::Not || node.op == Op::Iff) visit(operand, !truth);
    }
  }

  /// Whether an operand is missing on the first row, as `x - prev(x)` is.
  [[nodiscard]] bool needs_earlier_row(const logic::Node& node, int depth = 8) const {
    return depth > 0 && std::ranges::any_of(node.operands, [&](NodeId id) {
             const logic::Node& operand = graph_[id];
             const bool is_arithmetic = operand.op >= Op::Negate && operand.op <= Op::Abs;
             return operand.op == Op::Prev ||
                    (is_arithmetic && needs_earlier_row(operand, depth - 1));
           });
  }

  void add(NodeId premise, NodeId conclusion) {
    const NodeId axiom = skeleton_(f_.implies(premise, conclusion));
    if (axiom == f_.constant(true)) return;
    axioms_.facts.push_back({axiom});
    visit(axiom, true);
  }

  void add_relation(NodeId premise, NodeId conclusion) {
    if (++relations_ <= kMostRelations) add(premise, conclusion);
  }

  [[nodiscard]] logic::Timing timing_of(NodeId id) const {
    return std::get<logic::Timing>(graph_[id].detail);
  }

  /// The same operator with no bound.
  NodeId unbounded(Op op, NodeId a, NodeId b, bool strict) {
    const logic::Timing timing{.strict = strict};
    return op == Op::Until ? f_.temporal().until(a, b, timing) : f_.temporal().since(a, b, timing);
  }

  void define(NodeId atom, bool truth) {
    const logic::Node node = graph_[atom];
    const std::vector<NodeId>& parts = node.operands;
    if (node.op == Op::Whole) return truth ? add(atom, parts[0]) : add(parts[0], atom);
    axioms_.is_exact = false;
    bounded_.at(truth ? 1 : 0).push_back(atom);
    if (node.op == Op::Excess && truth) add(atom, parts[0]);
    if (node.op == Op::Excess || node.op == Op::TimeLeft) return;

    const auto [interval, strict] = timing_of(atom);
    const bool may_be_now = !strict && admits_zero(graph_[interval]);
    if (truth) {
      const NodeId happens = unbounded(node.op, parts[0], parts[1], !may_be_now);
      add(atom, strict || may_be_now ? happens : f_.both(parts[0], happens));
    } else if (may_be_now) {
      add(parts[1], atom);
    }
  }

  /// True if there is a row, on that side of this one, on which the first holds without the second.
  NodeId exception(Op side, NodeId a, NodeId b) {
    if (a == b || a == f_.constant(false) || b == f_.constant(true)) return f_.constant(false);
    return unbounded(side, f_.constant(true), f_.but_not(a, b), false);
  }

  [[nodiscard]] std::int64_t most_of(const logic::Node& excess) const {
    return std::get<std::int64_t>(std::get<logic::Literal>(graph_[excess.operands[4]].detail));
  }

  void relate(NodeId from, NodeId to) {
    const logic::Node a = graph_[from];
    const logic::Node b = graph_[to];
    const logic::Timing inner = timing_of(from);
    const logic::Timing outer = timing_of(to);
    if (a.op == Op::Excess && b.op == Op::Excess && inner == outer && most_of(a) >= most_of(b) &&
        std::equal(a.operands.begin(), a.operands.end() - 1, b.operands.begin())) {
      add_relation(from, to);
    }
    if (a.op == Op::Excess || b.op == Op::Excess) return;
    if (!sums_lie_in(spec_, std::array{inner.interval}, outer.interval)) return;
    if (a.op == Op::TimeLeft || b.op == Op::TimeLeft) {
      if (a.op == b.op) add_relation(from, to);
    } else if (a.op == b.op && inner.strict == outer.strict) {
      add_relation(from, f_.either(to, f_.either(exception(a.op, a.operands[0], b.operands[0]),
                                                 exception(a.op, a.operands[1], b.operands[1]))));
    } else if (a.op != b.op && (inner.strict || !outer.strict)) {
      // The row that `from` finds can look back at this one, unless a row on the way forbids it.
      const NodeId on_the_way = f_.either(a.operands[0], a.operands[1]);
      const NodeId end =
          f_.either(f_.both(a.operands[1], to), f_.but_not(on_the_way, b.operands[0]));
      add_relation(f_.both(from, b.operands[1]), unbounded(a.op, a.operands[0], end, inner.strict));
    }
  }

  void chain(NodeId first, NodeId second, NodeId to) {
    const logic::Node a = graph_[first];
    const logic::Node b = graph_[second];
    const logic::Node c = graph_[to];
    if (first == second || (c.op != Op::Until && c.op != Op::Since) || a.op != c.op ||
        b.op != c.op) {
      return;
    }
    const std::array steps{timing_of(first).interval, timing_of(second).interval};
    if (timing_of(to).strict || !sums_lie_in(spec_, steps, timing_of(to).interval)) return;
    // A strict step does not ask its left side of the row that it starts from.
    const auto kept = [&](NodeId step) {
      return timing_of(step).strict ? f_.constant(true) : graph_[step].operands[0];
    };
    const NodeId broken =
        f_.either(f_.either(exception(c.op, a.operands[1], second),
                            exception(c.op, b.operands[1], c.operands[1])),
                  exception(c.op, f_.either(kept(first), kept(second)), c.operands[0]));
    add_relation(first, f_.either(to, broken));
  }

  void collect_conditions(NodeId id, std::set<NodeId>& seen) const {
    if (!seen.insert(id).second || (is_atom(graph_, id) && !is_guessed(graph_, id))) return;
    for (const NodeId operand : graph_[id].operands) collect_conditions(operand, seen);
  }

  /// Whether they may be about the same thing. It only spares work.
  [[nodiscard]] bool have_common_condition(NodeId a, NodeId b) const {
    if (graph_[a].op != Op::Until && graph_[a].op != Op::Since) return true;
    if (graph_[a].op != graph_[b].op) return true;
    std::array<std::set<NodeId>, 2> seen;
    collect_conditions(graph_[a].operands[1], seen[0]);
    collect_conditions(graph_[b].operands[1], seen[1]);
    for (std::set<NodeId>& nodes : seen) {
      // Comparisons of one field may imply each other.
      for (const NodeId id : std::set(nodes)) {
        nodes.insert(graph_[id].operands.begin(), graph_[id].operands.end());
      }
    }
    return std::ranges::any_of(
        seen[0], [&](NodeId id) { return seen[1].contains(id) && graph_[id].op != Op::Literal; });
  }

  logic::Spec& spec_;
  logic::Graph& graph_;
  automata::Folder f_;
  Skeleton& skeleton_;
  std::set<std::pair<NodeId, bool>> visited_;
  /// The atoms with a bound, by the truth that the facts gain from.
  std::array<std::vector<NodeId>, 2> bounded_;
  std::size_t relations_ = 0;
  Axioms axioms_;
};

}  // namespace

Axioms axioms_for(logic::Spec& spec, Skeleton& skeleton, const std::vector<Fact>& facts,
                  Reach reach) {
  return AxiomWriter(spec, skeleton).write(facts, reach);
}

}  // namespace vigil::solver::proof
