#include "vigil/passes/formulas/rewriting.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/construct/ages.h"
#include "vigil/automata/construct/causes.h"

namespace vigil::passes {
namespace {

using automata::Causes;
using logic::NodeId;

bool can_fail(logic::Op op) {
  return op == logic::Op::Matches || op == logic::Op::Extract || op == logic::Op::Call;
}

/// Rewritten, so that they can be compared, and less the operators that cannot fail.
Causes causes_after(logic::Graph& graph, NodeId met, automata::Detail detail,
                    const Rewrite& rewrite) {
  automata::Folder f(graph);
  Causes causes = automata::causes_of(graph, met, detail);
  causes.at_once = rewrite(causes.at_once);
  for (Causes::Lone& lone : causes.lone) {
    lone = {rewrite(lone.asked), {rewrite(lone.goal.formula), lone.goal.truth}};
  }
  std::erase_if(causes.lone, [&](const Causes::Lone& lone) {
    return lone.asked == f.constant(false) || lone.goal.formula == f.constant(lone.goal.truth);
  });
  return causes;
}

bool rewrite_met(logic::Graph& graph, automata::Duty& duty, automata::Detail detail,
                 const Rewrite& rewrite) {
  NodeId& met = duty.obligation->met;
  const NodeId result = rewrite(met);
  if (result == met) return false;
  if (graph.looks_ahead(met)) {
    const Causes before = causes_after(graph, met, detail, rewrite);
    const Causes after = causes_after(graph, result, detail, rewrite);
    if (before.at_once != after.at_once) return false;
    if (before.lone != after.lone) {
      if (!before.lone.empty() && !duty.blames_later) return false;
      duty.blames_later = true;
    }
  }
  met = result;
  return true;
}

}  // namespace

bool rewrite_duty(automata::Obligations& obligations, std::size_t position,
                  const Rewrite& rewrite) {
  automata::Duty& duty = obligations.duties[position];
  if (!duty.obligation) return false;
  logic::Graph& graph = obligations.spec.graph;
  automata::Obligation& obligation = *duty.obligation;
  // A key's clues last only as long as the key, which a simpler formula may let go sooner.
  const bool has_keys = obligations.spec.properties[position].per.has_value();
  if (has_keys && obligations.options.explains && obligation.recalled) return false;

  bool changed = rewrite_met(
      graph, duty, detail_of(obligations.spec.properties[position], obligations.options), rewrite);
  const auto replace = [&](NodeId& formula) {
    const NodeId before = std::exchange(formula, rewrite(formula));
    changed = changed || before != formula;
  };
  replace(obligation.triggered);

  // These too, so that they still share stages with the above. One that looks ahead leaves no clue.
  std::vector<NodeId*> others;
  if (obligation.confirmation) others.push_back(&*obligation.confirmation);
  if (obligation.completes) others.push_back(&*obligation.completes);
  if (obligation.recalled) {
    others.insert(others.end(), {&obligation.recalled->meanwhile, &obligation.recalled->subject});
  }
  if (duty.stream) {
    others.insert(others.end(), {&duty.stream->opening, &duty.stream->subject});
  } else {
    others.insert(others.end(), {&obligation.opens, &obligation.closes});
  }
  for (NodeId* formula : others) {
    if (!graph.looks_ahead(*formula)) replace(*formula);
  }
  return changed;
}

std::vector<NodeId> parts_of(const logic::Graph& graph, NodeId chain, logic::Op op) {
  // Links can be shared, so there can be exponentially many parts.
  constexpr std::size_t kMostParts = 32;
  std::vector<NodeId> parts{chain};
  for (std::size_t i = 0; i < parts.size() && parts.size() < kMostParts;) {
    if (const logic::Node& node = graph[parts[i]]; node.op == op) {
      parts[i] = node.operands[1];
      parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(i), node.operands[0]);
    } else {
      ++i;
    }
  }
  return parts;
}

NodeId Rewriter::operator()(NodeId id) {
  if (const auto known = done_.find(id); known != done_.end()) return known->second;
  const NodeId result = rewrite(id);
  done_.emplace(id, result);
  return result;
}

NodeId Rewriter::with_new_operands(NodeId id) {
  logic::Node node = graph_[id];
  const logic::Op op = node.op;
  if (is_window(op) || can_fail(op) || op == logic::Op::Prev || op == logic::Op::Lower) return id;
  for (NodeId& operand : node.operands) operand = (*this)(operand);
  if (node == graph_[id]) return id;
  return op == logic::Op::Not ? f_.negation(node.operands[0])
                              : graph_.add(std::move(node), graph_.span(id));
}

NodeId Rewriter::chain_of(const std::vector<NodeId>& parts, logic::Op op) {
  if (parts.empty()) return f_.constant(op == logic::Op::And);
  NodeId chain = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    chain = graph_.add({op, logic::Kind::Formula, {chain, parts[i]}});
  }
  return chain;
}

bool Rewriter::may_fail(NodeId id) {
  while (may_fail_.size() <= index(id)) {
    const logic::Node& node = graph_[static_cast<NodeId>(may_fail_.size())];
    const auto fails = [&](NodeId operand) -> bool { return may_fail_[index(operand)]; };
    may_fail_.push_back(can_fail(node.op) || std::ranges::any_of(node.operands, fails));
  }
  return may_fail_[index(id)];
}

bool Rewriter::includes_own_row(logic::Timing timing) const {
  return !timing.strict && automata::Ages(graph_, timing.interval).admits_now().is(true);
}

bool Rewriter::is(NodeId id, bool truth) const {
  const auto* literal = std::get_if<logic::Literal>(&graph_[id].detail);
  return literal != nullptr && *literal == logic::Literal(truth);
}

}  // namespace vigil::passes
