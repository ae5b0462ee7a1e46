// Builds formulas. Each derived operator is defined here, once.
#pragma once

#include "vigil/logic/graph.h"

namespace vigil::logic {

/// Operands must be of Kind::Formula. Nothing is simplified, so a formula keeps the shape in which
/// it was written.
class Formulas {
 public:
  /// `span` is recorded for every node that this builder is the first to make.
  explicit Formulas(Graph& graph, Span span = {}) : graph_(graph), span_(span) {}

  NodeId constant(bool truth) { return add(Op::Literal, {}, Literal(truth)); }
  NodeId negation(NodeId a) { return add(Op::Not, {a}); }
  NodeId both(NodeId a, NodeId b) { return add(Op::And, {a, b}); }
  NodeId either(NodeId a, NodeId b) { return add(Op::Or, {a, b}); }
  NodeId implies(NodeId a, NodeId b) { return either(negation(a), b); }
  NodeId iff(NodeId a, NodeId b) { return add(Op::Iff, {a, b}); }
  NodeId whole(NodeId a) { return add(Op::Whole, {a}); }

  NodeId until(NodeId a, NodeId b, Timing timing = {}) { return add(Op::Until, {a, b}, timing); }
  NodeId since(NodeId a, NodeId b, Timing timing = {}) { return add(Op::Since, {a, b}, timing); }
  NodeId time_left(IntervalId from) { return add(Op::TimeLeft, {}, Timing{from}); }

  NodeId eventually(NodeId a, Timing timing = {}) { return until(constant(true), a, timing); }
  NodeId once(NodeId a, Timing timing = {}) { return since(constant(true), a, timing); }
  NodeId always(NodeId a, Timing timing = {}) { return negation(eventually(negation(a), timing)); }
  NodeId historically(NodeId a, Timing timing = {}) { return negation(once(negation(a), timing)); }
  NodeId next(NodeId a, IntervalId in = kUntimed) { return until(constant(false), a, {in, true}); }
  NodeId previous(NodeId a, IntervalId in = kUntimed) {
    return since(constant(false), a, {in, true});
  }
  /// `(a until b) or always a`, with one temporal operator where that has two.
  NodeId unless(NodeId a, NodeId b) {
    const NodeId not_b = negation(b);
    return negation(until(not_b, both(negation(a), not_b)));
  }
  NodeId rise(NodeId a) { return both(a, previous(negation(a))); }
  NodeId fall(NodeId a) { return both(negation(a), previous(a)); }
  NodeId first_row() { return negation(previous(constant(true))); }

  /// On each row of `a` beyond the `most`-th in a stretch; with `runs`, on the first row of each
  /// such run. See Op::Excess.
  NodeId excess(NodeId a, bool runs, std::int64_t most, NodeId opens, NodeId goes_on,
                IntervalId in = kUntimed) {
    const NodeId later = runs ? both(a, negation(previous(a))) : a;
    const NodeId n = graph_.add({Op::Literal, Kind::Number, {}, Literal(most)});
    return add(Op::Excess, {a, later, opens, goes_on, n}, Timing{in});
  }

 private:
  NodeId add(Op op, std::vector<NodeId> operands, decltype(Node::detail) detail = {}) {
    return graph_.add({op, Kind::Formula, std::move(operands), std::move(detail)}, span_);
  }

  Graph& graph_;
  Span span_;
};

}  // namespace vigil::logic
