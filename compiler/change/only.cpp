#include "vigil/change/only.h"

#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "vigil/change/references.h"

namespace vigil::change {
namespace {

using logic::index;

/// Finds all that some properties refer to.
class Reach {
 public:
  explicit Reach(const logic::Spec& spec) : spec_(spec) {}

  void operator()(logic::NodeId root) {
    for (std::vector<logic::NodeId> pending{root}; !pending.empty();) {
      const logic::NodeId id = pending.back();
      pending.pop_back();
      if (!nodes.insert(id).second) continue;
      const logic::Node& node = spec_.graph[id];
      pending.insert(pending.end(), node.operands.begin(), node.operands.end());
      each_reference_of_detail(node, *this);
    }
  }
  void operator()(logic::IntervalId id) { intervals.insert(id); }
  void operator()(logic::FunctionId id) { functions.insert(id); }
  void operator()(logic::FieldId id) {
    fields.insert(id);
    if (const auto spelled = spec_.fields[index(id)].spells) fields.insert(*spelled);
  }
  void operator()(logic::VariableId id) {
    if (variables.insert(id).second) each_reference_of_variable(spec_[id], *this);
  }
  void operator()(logic::ClaimId id) {
    if (claims.insert(id).second) each_reference_of_claim(spec_[id], *this);
  }

  std::set<logic::NodeId> nodes;
  std::set<logic::IntervalId> intervals = {logic::kUntimed};
  std::set<logic::FieldId> fields;
  std::set<logic::FunctionId> functions;
  std::set<logic::VariableId> variables;
  std::set<logic::ClaimId> claims;

 private:
  const logic::Spec& spec_;
};

/// Numbers what was reached from 0, in the order that it had.
class Renumbering {
 public:
  explicit Renumbering(const Reach& reach)
      : ranks_(ranks_of(reach.nodes), ranks_of(reach.intervals), ranks_of(reach.fields),
               ranks_of(reach.functions), ranks_of(reach.variables), ranks_of(reach.claims)) {}

  template <class Id>
  void operator()(Id& id) const {
    id = std::get<std::map<Id, Id>>(ranks_).at(id);
  }

 private:
  template <class Id>
  static std::map<Id, Id> ranks_of(const std::set<Id>& ids) {
    std::map<Id, Id> ranks;
    for (const Id id : ids) ranks.emplace(id, static_cast<Id>(ranks.size()));
    return ranks;
  }

  template <class... Ids>
  using Ranks = std::tuple<std::map<Ids, Ids>...>;
  Ranks<logic::NodeId, logic::IntervalId, logic::FieldId, logic::FunctionId, logic::VariableId,
        logic::ClaimId>
      ranks_;
};

}  // namespace

logic::Spec only(const logic::Spec& spec, std::span<const std::size_t> properties) {
  Reach reach(spec);
  for (const std::size_t i : properties) each_reference_of_property(spec.properties.at(i), reach);
  const Renumbering renumber(reach);

  logic::Spec part{.source = spec.source,
                   .constants = spec.constants,
                   .clock = spec.clock,
                   .period = spec.period,
                   .clock_wraps = spec.clock_wraps,
                   .imports = spec.imports,
                   .layout = spec.layout};
  // What was distinct stays so, and the graph therefore numbers these as `renumber` does.
  for (const logic::IntervalId id : reach.intervals) part.graph.add(spec.graph[id]);
  for (const logic::NodeId id : reach.nodes) {
    logic::Node node = spec.graph[id];
    for (logic::NodeId& operand : node.operands) renumber(operand);
    each_reference_of_detail(node, renumber);
    part.graph.add(std::move(node), spec.graph.span(id));
  }
  for (const logic::FieldId id : reach.fields) {
    logic::Field& field = part.fields.emplace_back(spec.fields[index(id)]);
    if (field.spells) renumber(*field.spells);
    if (reach.claims.empty()) field.request.events.clear();
  }
  for (const logic::FunctionId id : reach.functions) {
    part.functions.push_back(spec.functions[index(id)]);
  }
  for (const logic::VariableId id : reach.variables) {
    each_reference_of_variable(part.variables.emplace_back(spec[id]), renumber);
  }
  for (const logic::ClaimId id : reach.claims) {
    each_reference_of_claim(part.claims.emplace_back(spec[id]), renumber);
  }
  for (const std::size_t i : properties) {
    each_reference_of_property(part.properties.emplace_back(spec.properties[i]), renumber);
  }
  return part;
}

}  // namespace vigil::change
