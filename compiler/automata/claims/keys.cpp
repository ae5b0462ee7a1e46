#include "vigil/automata/claims/keys.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/claims/conditions.h"
#include "vigil/logic/formulas.h"
#include "vigil/logic/print.h"
#include "vigil/logic/variables.h"

namespace vigil::automata {
namespace {

using logic::NodeId;
using logic::VariableId;

/// One part of the key: for each variable, its value.
using KeySources = std::map<VariableId, NodeId>;

class Finder {
 public:
  explicit Finder(logic::Spec& spec) : spec_(spec), conditions_(spec) {}

  std::optional<Keyed> find(std::span<const logic::Event* const> events) {
    for (const logic::Event* event : events) {
      if (!add(*event)) return std::nullopt;
    }
    if (parts_.empty()) return std::move(result_);

    while (!parts_[0].contains(events[result_.unkeyed]->members[0])) ++result_.unkeyed;
    const auto keyed = events.subspan(result_.unkeyed);
    logic::Keying per{.joins = is_any_of(keyed)};
    for (const KeySources& part : parts_) {
      const auto has_it = [&](const logic::Event* event) {
        return part.contains(event->members[0]);
      };
      if (part.size() != keyed.size() || !std::ranges::all_of(keyed, has_it)) return std::nullopt;
      const std::optional<NodeId> value = value_on_row(part);
      if (!value) return std::nullopt;
      per.parts.push_back({*value, logic::to_string(spec_, part.at(keyed[0]->members[0]))});
    }
    // With keys, a held field would hold the key's own last value.
    if (std::ranges::any_of(keyed, [&](const auto* event) { return holds(event->where); })) {
      return std::nullopt;
    }
    result_.per = std::move(per);
    return std::move(result_);
  }

 private:
  bool add(const logic::Event& event) {
    const VariableId variable = event.members[0];
    std::vector<NodeId> tests{spec_[variable].is_of_type};
    for (const NodeId conjunct : conditions_.conjuncts(event.where)) {
      if (conditions_.variables_in(conjunct).empty() ||
          conditions_.is_only_about(conjunct, variable)) {
        tests.push_back(conditions_.on_own_row(conjunct, variable, true));
        continue;
      }
      const std::optional<Equality> sides = conditions_.equality(conjunct, variable);
      if (!sides || !tie(variable, *sides)) return false;
      // The rows that lack a part have a key of their own, but equal nothing.
      const NodeId own = conditions_.on_own_row(sides->own, variable, true);
      if (spec_.graph[own].kind == logic::Kind::Formula) continue;
      tests.push_back(spec_.graph.add({logic::Op::Has, logic::Kind::Formula, {own}}));
    }
    result_.matches[variable] = conditions_.all_of(tests);
    return true;
  }

  bool tie(VariableId variable, const Equality& sides) {
    const std::set<VariableId> others = conditions_.variables_in(sides.other);
    if (others.size() != 1) return false;
    const VariableId other = *others.begin();
    auto part = std::ranges::find_if(parts_, [&](const KeySources& known) {
      return known.contains(other) && known.at(other) == sides.other;
    });
    if (part == parts_.end()) part = parts_.insert(part, {{other, sides.other}});
    return part->emplace(variable, sides.own).first->second == sides.own;
  }

  /// Nothing if a row could have two.
  std::optional<NodeId> value_on_row(const KeySources& part) {
    std::map<NodeId, NodeId> by_type;
    for (const auto& [variable, value] : part) {
      const NodeId own = conditions_.on_own_row(value, variable, true);
      if (by_type.emplace(spec_[variable].is_of_type, own).first->second != own)
        return std::nullopt;
    }
    NodeId value = by_type.begin()->second;
    for (const auto& [type, own] : by_type) {
      if (own != value)
        value = spec_.graph.add({logic::Op::Pick, logic::Kind::Any, {type, own, value}});
    }
    return value;
  }

  NodeId is_any_of(std::span<const logic::Event* const> events) {
    std::set<NodeId> types;
    for (const logic::Event* event : events) types.insert(spec_[event->members[0]].is_of_type);
    NodeId any = *types.begin();
    for (const NodeId type : types) {
      if (type != any) any = logic::Formulas(spec_.graph).either(any, type);
    }
    return any;
  }

  [[nodiscard]] bool holds(NodeId condition) const {
    const logic::Graph& graph = spec_.graph;
    const auto is_held = [&](NodeId field) {
      return spec_.fields[logic::index(std::get<logic::FieldId>(graph[field].detail))].hold;
    };
    return is_held(graph[spec_[result_.matches.begin()->first].is_of_type].operands[0]) ||
           std::ranges::any_of(logic::mentions_in(graph, condition),
                               [&](NodeId mention) { return is_held(graph[mention].operands[0]); });
  }

  logic::Spec& spec_;
  Conditions conditions_;
  std::vector<KeySources> parts_;
  Keyed result_;
};

}  // namespace

std::optional<Keyed> keyed_by_equalities(logic::Spec& spec,
                                         std::span<const logic::Event* const> events) {
  return Finder(spec).find(events);
}

}  // namespace vigil::automata
