#include "vigil/automata/claims/conditions.h"

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/logic/formulas.h"
#include "vigil/logic/variables.h"

namespace vigil::automata {
namespace {

using logic::NodeId;
using logic::VariableId;

class Unbinder {
 public:
  Unbinder(logic::Graph& graph, std::optional<NodeId> guard) : graph_(graph), guard_(guard) {}

  NodeId operator()(NodeId id) {
    if (const auto known = done_.find(id); known != done_.end()) return known->second;
    logic::Node node = graph_[id];
    if (node.op == logic::Op::Of) return node.operands[0];
    for (NodeId& operand : node.operands) operand = (*this)(operand);
    if (guard_ && node.op == logic::Op::Call) {
      node.operands[0] = logic::Formulas(graph_).both(*guard_, node.operands[0]);
    } else if (guard_ && (node.op == logic::Op::Matches || node.op == logic::Op::Extract)) {
      node.operands[0] =
          graph_.add({logic::Op::Pick, logic::Kind::Text, {*guard_, node.operands[0]}});
    }
    return done_[id] = graph_.add(std::move(node), graph_.span(id));
  }

 private:
  logic::Graph& graph_;
  std::optional<NodeId> guard_;
  std::map<NodeId, NodeId> done_;
};

}  // namespace

std::vector<NodeId> Conditions::conjuncts(NodeId formula) const {
  std::vector<NodeId> found;
  std::set<NodeId> seen;
  std::vector<NodeId> stack{formula};
  while (!stack.empty()) {
    const NodeId id = stack.back();
    stack.pop_back();
    const logic::Node& node = graph_[id];
    if (!seen.insert(id).second || node.detail == decltype(node.detail)(logic::Literal(true))) {
      continue;
    }
    if (node.op == logic::Op::And) {
      stack.insert(stack.end(), node.operands.rbegin(), node.operands.rend());
    } else {
      found.push_back(id);
    }
  }
  return found;
}

NodeId Conditions::all_of(const std::vector<NodeId>& formulas) {
  logic::Formulas f(graph_);
  if (formulas.empty()) return f.constant(true);
  NodeId all = formulas[0];
  for (std::size_t i = 1; i < formulas.size(); ++i) all = f.both(all, formulas[i]);
  return all;
}

std::set<VariableId> Conditions::variables_in(NodeId node) const {
  std::set<VariableId> variables;
  for (const NodeId mention : logic::mentions_in(graph_, node)) {
    variables.insert(logic::variable_of(graph_, mention));
  }
  return variables;
}

bool Conditions::is_only_about(NodeId node, VariableId variable) const {
  return variables_in(node) == std::set{variable};
}

std::optional<Equality> Conditions::equality(NodeId formula, VariableId variable) const {
  const logic::Node& node = graph_[formula];
  if (node.op != logic::Op::Equal) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const Equality sides{node.operands[side], node.operands[1 - side]};
    const std::set<VariableId> others = variables_in(sides.other);
    if (is_only_about(sides.own, variable) && !others.empty() && !others.contains(variable)) {
      return sides;
    }
  }
  return std::nullopt;
}

NodeId Conditions::on_own_row(NodeId node, VariableId variable, bool on_any_row) {
  return Unbinder(graph_,
                  on_any_row ? std::optional(spec_[variable].is_of_type) : std::nullopt)(node);
}

}  // namespace vigil::automata
