#include "vigil/automata/claims/tables.h"

#include <algorithm>
#include <set>
#include <utility>

#include "vigil/automata/claims/conditions.h"
#include "vigil/logic/variables.h"

namespace vigil::automata {
namespace {

using logic::Claim;
using logic::ClaimId;
using logic::NodeId;
using logic::VariableId;
using Kind = Claim::Kind;
using Strategy = logic::Strategy::Kind;

template <class T>
std::size_t position_adding(std::vector<T>& all, const T& one) {
  const auto position = static_cast<std::size_t>(std::ranges::find(all, one) - all.begin());
  if (position == all.size()) all.push_back(one);
  return position;
}

bool has_no_set(const Claim& claim) {
  return std::ranges::all_of(claim.events,
                             [](const logic::Event& event) { return event.members.size() == 1; });
}

class Planner {
 public:
  Planner(logic::Spec& spec, Inquiry& inquiry)
      : spec_(spec), conditions_(spec), inquiry_(inquiry) {}

  void plan() {
    for (const ClaimId id : logic::claims_under(spec_, inquiry_.root)) {
      const Claim& claim = spec_[id];
      for (const logic::Event& event : claim.events) {
        if (inquiry_.strategy == Strategy::Waiting) {
          inquiry_.joins[id].push_back(join_with_waiting(event));
          continue;
        }
        const bool at_hand = id == inquiry_.root && inquiry_.strategy == Strategy::Prompt;
        const std::size_t firsts = claim.kind == Kind::Absence ? event.members.size() : 1;
        for (std::size_t first = 0; first < firsts; ++first) {
          std::vector<VariableId> order = event.members;
          const auto moved = order.begin() + static_cast<std::ptrdiff_t>(first);
          std::rotate(order.begin(), moved, moved + 1);
          inquiry_.joins[id].push_back(join(event, order, at_hand));
        }
      }
      if (claim.kind == Kind::ForAll || claim.kind == Kind::Exists) note_use(claim.list);
    }
    add_columns();
  }

 private:
  /// Each conjunct is tested as soon as its variables are bound.
  Join join(const logic::Event& event, const std::vector<VariableId>& order, bool at_hand) {
    std::vector<NodeId> left = conditions_.conjuncts(event.where);
    std::set<VariableId> unbound(order.begin(), order.end());
    Join result;
    for (const VariableId variable : order) {
      unbound.erase(variable);
      Lookup lookup{variable, select(variable, left)};
      if (!at_hand || variable != order[0]) lookup.table = table_for(variable, lookup.rows);
      result.push_back(constrain(std::move(lookup), unbound, left));
    }
    return result;
  }

  Join join_with_waiting(const logic::Event& event) {
    const VariableId opener = spec_[inquiry_.root].events[0].members[0];
    const VariableId variable = event.members[0];
    if (variable == opener) {
      // All of its condition, which has no other variable, picks the rows that wait.
      const Selection rows{spec_[opener].is_of_type, conditions_.on_own_row(event.where, opener)};
      return {{opener, rows, table_for(opener, rows), {}, {}, conditions_.all_of({})}};
    }
    std::vector<NodeId> left = conditions_.conjuncts(event.where);
    Join result{constrain({variable, select(variable, left)}, {opener}, left)};
    result.push_back(constrain({opener, inquiry_.tables[0].rows, 0}, {}, left));
    return result;
  }

  /// Takes the conjuncts that are only about the variable.
  Selection select(VariableId variable, std::vector<NodeId>& left) {
    std::vector<NodeId> own;
    std::erase_if(left, [&](NodeId conjunct) {
      if (!conditions_.is_only_about(conjunct, variable)) return false;
      own.push_back(conditions_.on_own_row(conjunct, variable));
      return true;
    });
    return {spec_[variable].is_of_type, conditions_.all_of(own)};
  }

  /// Takes the conjuncts that have none of the `unbound` variables.
  Lookup constrain(Lookup lookup, const std::set<VariableId>& unbound, std::vector<NodeId>& left) {
    std::vector<std::pair<std::size_t, NodeId>> key;
    std::vector<NodeId> rest;
    std::erase_if(left, [&](NodeId conjunct) {
      const auto is_unbound = [&](VariableId variable) { return unbound.contains(variable); };
      if (std::ranges::any_of(conditions_.variables_in(conjunct), is_unbound)) return false;
      const auto sides = conditions_.equality(conjunct, lookup.variable);
      if (sides && lookup.table) {
        const NodeId column = conditions_.on_own_row(sides->own, lookup.variable);
        key.emplace_back(position_adding(inquiry_.tables[*lookup.table].columns, column),
                         sides->other);
      } else {
        rest.push_back(conjunct);
      }
      return true;
    });
    std::ranges::sort(key);
    std::vector<std::size_t> columns;
    for (const auto& [column, value] : key) {
      columns.push_back(column);
      lookup.key.push_back(value);
      note_use(value);
    }
    if (!key.empty())
      lookup.index = position_adding(inquiry_.tables[*lookup.table].indices, columns);
    lookup.rest = conditions_.all_of(rest);
    note_use(lookup.rest);
    return lookup;
  }

  std::size_t table_for(VariableId variable, const Selection& rows) {
    std::vector<Table>& tables = inquiry_.tables;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(tables, rows, &Table::rows) - tables.begin());
    if (position == tables.size()) tables.push_back({spec_[variable].event, rows});
    return table_of_[variable] = position;
  }

  void note_use(NodeId node) { used_.merge(logic::mentions_in(spec_.graph, node)); }

  void add_columns() {
    if (inquiry_.takes_notes) used_ = logic::mentions_in(spec_, inquiry_.root);
    for (const NodeId mention : used_) {
      const auto table = table_of_.find(logic::variable_of(spec_.graph, mention));
      if (table == table_of_.end()) continue;
      position_adding(inquiry_.tables[table->second].columns, spec_.graph[mention].operands[0]);
    }
  }

  logic::Spec& spec_;
  Conditions conditions_;
  Inquiry& inquiry_;
  std::map<VariableId, std::size_t> table_of_;
  std::set<NodeId> used_;  ///< The mentions that are read from a table's entry.
};

}  // namespace

Strategy strategy_for(const logic::Spec& spec, ClaimId root) {
  const Claim& claim = spec[root];
  if (claim.kind == Kind::Absence) return Strategy::Prompt;
  if (!has_no_set(claim)) return Strategy::Tables;
  if (claim.kind == Kind::Before && claim.which == Claim::Which::Each) return Strategy::Prompt;
  if (claim.kind == Kind::Since ||
      (claim.kind == Kind::After && claim.which != Claim::Which::Last)) {
    const Claim& part = spec[claim.parts[0]];
    const bool is_one_event =
        part.kind == Kind::Absence || (part.kind == Kind::Occurrence && part.least == 1);
    if (is_one_event && has_no_set(part)) return Strategy::Waiting;
  }
  return Strategy::Tables;
}

Inquiry inquiry_of(logic::Spec& spec, ClaimId root, Strategy strategy, bool takes_notes) {
  Inquiry inquiry{root, strategy, takes_notes};
  if (strategy == Strategy::Prompt) inquiry.window = spec[root].within;
  Planner(spec, inquiry).plan();
  return inquiry;
}

}  // namespace vigil::automata
