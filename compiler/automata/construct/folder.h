#pragma once

#include "vigil/logic/formulas.h"

namespace vigil::automata {

/// Builds formulas in the form that Obligation promises, folding constants.
class Folder {
 public:
  using NodeId = logic::NodeId;

  explicit Folder(logic::Graph& graph) : graph_(graph), plain_(graph) {}

  NodeId constant(bool truth) { return plain_.constant(truth); }

  NodeId negation(NodeId a) {
    if (graph_[a].op == logic::Op::Not) return graph_[a].operands[0];
    if (graph_[a].op == logic::Op::Literal) return constant(a != constant(true));
    return plain_.negation(a);
  }
  NodeId both(NodeId a, NodeId b) {
    if (a == constant(false) || b == constant(true) || a == b) return a;
    return b == constant(false) || a == constant(true) ? b : plain_.both(a, b);
  }
  NodeId either(NodeId a, NodeId b) {
    if (a == constant(true) || b == constant(false) || a == b) return a;
    return b == constant(true) || a == constant(false) ? b : plain_.either(a, b);
  }
  NodeId but_not(NodeId a, NodeId b) { return both(a, negation(b)); }
  NodeId implies(NodeId a, NodeId b) { return either(negation(a), b); }
  NodeId iff(NodeId a, NodeId b) {
    if (!graph_.looks_ahead(a) && !graph_.looks_ahead(b)) return plain_.iff(a, b);
    const NodeId forth = implies(a, b);
    return both(forth, implies(b, a));
  }
  logic::Formulas& temporal() { return plain_; }

 private:
  logic::Graph& graph_;
  logic::Formulas plain_;
};

}  // namespace vigil::automata
