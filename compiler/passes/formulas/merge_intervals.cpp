#include "vigil/passes/formulas/merge_intervals.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "vigil/automata/construct/goals.h"
#include "vigil/passes/formulas/intervals.h"
#include "vigil/passes/formulas/rewriting.h"

namespace vigil::passes {
namespace {

using logic::NodeId;
using logic::Timing;

bool is_timed_operator(const logic::Node& node) {
  return node.op == logic::Op::Until || node.op == logic::Op::Since;
}

class Merging : public Rewriter {
 public:
  /// `is_dense` if every time has just one row.
  Merging(logic::Graph& graph, bool is_dense) : Rewriter(graph), is_dense_(is_dense) {}

 private:
  NodeId rewrite(NodeId id) override {
    const logic::Op op = graph_[id].op;
    if (op == logic::Op::And || op == logic::Op::Or) return junction(id, op);
    id = with_new_operands(id);
    while (const std::optional<NodeId> one = nested(id)) id = *one;
    return id;
  }

  NodeId junction(NodeId id, logic::Op op) {
    const std::vector<NodeId> written = parts_of(graph_, id, op);
    std::vector<NodeId> parts = written;
    for (NodeId& part : parts) part = (*this)(part);
    while (merge_two(parts, op == logic::Op::Or)) {
    }
    return parts == written ? id : chain_of(parts, op);
  }

  bool merge_two(std::vector<NodeId>& parts, bool any) {
    // Answers are joined from the left, and another order could change the row that shows them.
    int ahead = 0;
    for (auto second = parts.begin(); second != parts.end(); ++second) {
      if (graph_.looks_ahead(*second) && ++ahead > 2) continue;
      for (NodeId& first : std::span(parts.begin(), second)) {
        const std::optional<NodeId> one = side_by_side(first, *second, any);
        if (!one) continue;
        first = *one;
        parts.erase(second);
        return true;
      }
    }
    return false;
  }

  std::optional<NodeId> side_by_side(NodeId first, NodeId second, bool any) {
    const automata::Goal a = automata::goal_of(graph_, first, true);
    const automata::Goal b = automata::goal_of(graph_, second, true);
    const logic::Node& one = graph_[a.formula];
    const logic::Node& other = graph_[b.formula];
    if (!is_timed_operator(one) || one.op != other.op || one.operands != other.operands ||
        a.truth != b.truth || timing(one).strict != timing(other).strict) {
      return std::nullopt;
    }
    const std::optional<NodeId> merged =
        retimed(one, (any == a.truth ? union_of : inner_of)(ages(one), ages(other)));
    return merged && !a.truth ? f_.negation(*merged) : merged;
  }

  /// `a until[I] (x until[J] b)`, or the same with `since`.
  std::optional<NodeId> nested(NodeId id) {
    logic::Node outer = graph_[id];
    if (!is_timed_operator(outer)) return std::nullopt;
    const NodeId inner_id = outer.operands[1];
    const logic::Node inner = graph_[inner_id];
    if (inner.op != outer.op || !is_fixed(ages(outer)) || !is_fixed(ages(inner))) {
      return std::nullopt;
    }
    const NodeId x = inner.operands[0];
    const bool asks_nothing = is(outer.operands[0], true);
    const bool is_alike = outer.operands[0] == x;

    // The row with b is a witness for both, and is no nearer than the outer one's.
    const bool can_drop_x = is_alike || (asks_nothing && !graph_.looks_ahead(x) && !may_fail(x));
    if (!ages(outer).upper && includes_own_row(timing(inner)) && can_drop_x) {
      outer.operands[1] = inner.operands[1];
      return graph_.add(std::move(outer));
    }
    // The row at hand is a witness for the outer one, if any is.
    if (!ages(inner).upper && includes_own_row(timing(outer)) && is_alike &&
        (asks_nothing || !timing(inner).strict)) {
      return inner_id;
    }
    if (is_dense_ && asks_nothing && is_alike && !timing(outer).strict && !timing(inner).strict) {
      return retimed(inner, sum_of_rows(ages(outer), ages(inner)));
    }
    return std::nullopt;
  }

  static Timing timing(const logic::Node& node) { return std::get<Timing>(node.detail); }
  [[nodiscard]] const logic::Interval& ages(const logic::Node& node) const {
    return graph_[timing(node).interval];
  }

  std::optional<NodeId> retimed(logic::Node node, const std::optional<logic::Interval>& interval) {
    if (!interval) return std::nullopt;
    std::get<Timing>(node.detail).interval =
        interval->is_untimed() ? logic::kUntimed : graph_.add(*interval);
    return graph_.add(std::move(node));
  }

  bool is_dense_;
};

}  // namespace

void merge_intervals(automata::Obligations& obligations, Context& context) {
  logic::Spec& spec = obligations.spec;
  Merging sparse(spec.graph, false);
  Merging dense(spec.graph, true);
  for (std::size_t i = 0; i < obligations.duties.size(); ++i) {
    const bool is_dense =
        spec.clock.source == trace::ClockRequest::Source::Rows && !spec.properties[i].per;
    if (rewrite_duty(obligations, i, std::ref(is_dense ? dense : sparse))) {
      context.count("obligations with merged intervals");
    }
  }
}

}  // namespace vigil::passes
