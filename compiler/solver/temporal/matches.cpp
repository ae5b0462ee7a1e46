#include "vigil/solver/temporal/matches.h"

#include <algorithm>
#include <tuple>

#include "vigil/logic/variables.h"

namespace vigil::solver {

std::vector<Match> Matcher::matches(const logic::Event& event, const Segment& segment,
                                    Bindings bindings) {
  std::vector<Match> found;
  std::vector<std::size_t> rows;
  const auto assign_the_rest = [&](const auto& again, Term so_far) -> void {
    if (so_far.is_false()) return;
    if (rows.size() == event.members.size()) {
      const Term holds = so_far && value(event.where, bindings).is_true();
      if (holds.is_false()) return;
      found.push_back({std::ranges::max(rows), std::ranges::min(rows), rows, holds});
      return;
    }
    const logic::VariableId member = event.members[rows.size()];
    for (std::size_t row = 0; row < segment.size(); ++row) {
      if (segment[row].is_false() || std::ranges::count(rows, row) > 0) continue;
      bindings[index(member)] = row;
      rows.push_back(row);
      again(again, so_far && segment[row] && whole_.truth(spec_[member].is_of_type, row));
      rows.pop_back();
    }
  };
  assign_the_rest(assign_the_rest, trace_.terms().boolean(true));

  std::ranges::sort(found, [](const Match& a, const Match& b) {
    return std::tie(a.last, a.first, a.rows) < std::tie(b.last, b.first, b.rows);
  });
  return found;
}

const Symbolic& Matcher::value(logic::NodeId id, const Bindings& bindings) {
  const logic::Node& node = spec_.graph[id];
  if (node.op == logic::Op::Of || node.op == logic::Op::Item) {
    const std::size_t bound = bindings[index(logic::variable_of(spec_.graph, id))];
    return node.op == logic::Op::Of ? whole_.value(node.operands[0], bound) : *items_[bound];
  }
  std::pair key{id, std::vector<std::size_t>()};
  for (const logic::VariableId variable : variables_in(id)) {
    key.second.push_back(bindings[index(variable)]);
  }
  if (const auto known = values_.find(key); known != values_.end()) return known->second;

  std::vector<Symbolic> operands;
  operands.reserve(node.operands.size());
  for (const logic::NodeId operand : node.operands) operands.push_back(value(operand, bindings));
  return values_.emplace(std::move(key), trace_.apply(node, operands)).first->second;
}

std::size_t Matcher::keep(const Symbolic& item) {
  const auto [known, is_new] = numbers_.try_emplace(&item, items_.size());
  if (is_new) items_.push_back(&item);
  return known->second;
}

const std::vector<logic::VariableId>& Matcher::variables_in(logic::NodeId id) {
  const auto [known, is_new] = variables_.try_emplace(id);
  if (is_new) {
    for (const logic::NodeId mention : logic::mentions_in(spec_.graph, id)) {
      known->second.push_back(logic::variable_of(spec_.graph, mention));
    }
  }
  return known->second;
}

}  // namespace vigil::solver
