#include "vigil/automata/construct/progression.h"

#include <algorithm>
#include <set>

namespace vigil::automata {
namespace {

using logic::NodeId;

/// Those that look ahead, and their operands. Operands come first.
std::set<NodeId> parts_of(const logic::Graph& graph, std::span<const Clause> clauses) {
  std::set<NodeId> parts;
  for (const Clause& clause : clauses) {
    for (const Goal g : clause.goals) parts.insert(g.formula);
  }
  for (auto part = parts.end(); part != parts.begin();) {
    const NodeId id = *--part;
    if (graph.looks_ahead(id)) parts.insert(graph[id].operands.begin(), graph[id].operands.end());
  }
  return parts;
}

bool is_until(const logic::Node& node, bool strict) {
  return node.op == logic::Op::Until && std::get<logic::Timing>(node.detail).strict == strict;
}

}  // namespace

bool can_progress(const logic::Graph& graph, std::span<const Clause> clauses) {
  return std::ranges::all_of(parts_of(graph, clauses), [&](NodeId id) {
    const logic::Node& node = graph[id];
    if (!graph.looks_ahead(id)) return true;
    if (node.op != logic::Op::Until)
      return node.op == logic::Op::Not || node.op == logic::Op::And || node.op == logic::Op::Or;
    return graph[std::get<logic::Timing>(node.detail).interval].is_untimed();
  });
}

Alphabet::Alphabet(const logic::Graph& graph, Signals& signals, std::span<const Clause> clauses)
    : graph_(graph) {
  for (const Clause& clause : clauses) asked_.push_back(guards_.of(clause.asked));
  const std::set<NodeId> parts = parts_of(graph, clauses);
  for (const NodeId id : parts) {
    if (!graph.looks_ahead(id)) add_known(id, signals);
  }
  for (const NodeId id : parts) {
    if (graph[id].op != logic::Op::Until || variables_.contains(graph[id].operands)) continue;
    const std::size_t first = guards_.add_variable();
    guards_.add_variable();
    if (goals_.empty()) atoms_ = first;
    variables_.emplace(graph[id].operands, first);
    goals_.insert(goals_.end(), {{id, false}, {id, true}});
  }
}

/// Down to predicates and past operators, so that a row that closes a scope is seen to close it for
/// every operator.
Guard Alphabet::add_known(NodeId formula, Signals& signals) {
  if (const auto known = known_.find(formula); known != known_.end()) return known->second;
  const logic::Node& node = graph_[formula];
  Guard guard;
  if (node.op == logic::Op::Not) {
    guard = !add_known(node.operands[0], signals);
  } else if (node.op == logic::Op::And || node.op == logic::Op::Or) {
    const Guard a = add_known(node.operands[0], signals);
    const Guard b = add_known(node.operands[1], signals);
    guard = node.op == logic::Op::And ? a & b : a | b;
  } else {
    guard = guards_.of(signals(formula));
  }
  return known_[formula] = guard;
}

Guard Alphabet::from_next_row(Goal until) const {
  return Guard::variable(variables_.at(graph_[until.formula].operands) + (until.truth ? 1 : 0));
}

bool Alphabet::holds_at_closed_end(Guard residual) const {
  while (!residual.is_constant()) {
    residual = residual.given(residual.top(), !goal(residual.top()).truth);
  }
  return residual.is(true);
}

std::vector<Outcome> Alphabet::outcomes(std::vector<Guard> functions, std::size_t most) const {
  std::vector<Outcome> found{{Guard(true), std::move(functions)}};
  for (std::size_t atom = 0; atom < atoms_; ++atom) {
    // In the order found. That of BDDs depends on what else the process has built.
    std::vector<Outcome> finer;
    std::map<std::vector<Guard>, std::size_t> positions;
    for (const Outcome& outcome : found) {
      for (const bool truth : {false, true}) {
        std::vector<Guard> rest = outcome.residuals;
        for (Guard& function : rest) function = function.given(atom, truth);
        const auto [known, is_new] = positions.try_emplace(rest, finer.size());
        if (is_new) finer.push_back({Guard(false), std::move(rest)});
        Guard& rows = finer[known->second].rows;
        rows = rows | (outcome.rows & (truth ? Guard::variable(atom) : !Guard::variable(atom)));
      }
    }
    if (finer.size() > most) throw OverBudget();
    found = std::move(finer);
  }
  return found;
}

Guard Unfolding::met(NodeId formula, bool truth) {
  const logic::Graph& graph = alphabet_.graph();
  if (!graph.looks_ahead(formula)) {
    return truth ? alphabet_.truth(formula) : !alphabet_.truth(formula);
  }
  const logic::Node& node = graph[formula];
  if (node.op == logic::Op::Not) return met(node.operands[0], !truth);
  if (!is_until(node, true)) return from_this_row({formula, truth});
  // `next (a until b)` is `a strictly until b`, and a variable of its own would add locations.
  const bool is_next =
      !graph.looks_ahead(node.operands[0]) && alphabet_.truth(node.operands[0]).is(false);
  const bool is_shift = is_next && is_until(graph[node.operands[1]], false);
  return alphabet_.from_next_row({is_shift ? node.operands[1] : formula, truth});
}

Guard Unfolding::from_this_row(Goal g) {
  if (const auto known = unfolded_.find(g); known != unfolded_.end()) return known->second;
  const logic::Node& node = alphabet_.graph()[g.formula];
  const Guard a = met(node.operands[0], g.truth);
  const Guard b = met(node.operands[1], g.truth);
  Guard result;
  if (node.op == logic::Op::Until) {
    const Guard later = alphabet_.from_next_row(g);
    result = g.truth ? b | (a & later) : b & (a | later);
  } else {
    result = (node.op == logic::Op::And) == g.truth ? a & b : a | b;
  }
  result = result & turn_of(g.formula);
  return unfolded_[g] = result;
}

Guard Unfolding::advanced(const Guard& residual) {
  // Innermost first, so that nothing that is put in is replaced again.
  Guard result = residual;
  for (const std::size_t variable : residual.support()) {
    result = result.with(variable, from_this_row(alphabet_.goal(variable)));
  }
  return result;
}

}  // namespace vigil::automata
