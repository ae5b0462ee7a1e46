#include "vigil/example/parts.h"

#include "vigil/logic/variables.h"

namespace vigil::example {

void gather_under(const logic::Graph& graph, logic::NodeId id, std::set<logic::NodeId>& nodes) {
  if (!nodes.insert(id).second) return;
  for (const logic::NodeId operand : graph[id].operands) gather_under(graph, operand, nodes);
}

std::set<logic::NodeId> nodes_in(const logic::Spec& spec, const logic::Property& property) {
  std::set<logic::NodeId> nodes;
  const auto take = [&](logic::NodeId id) { gather_under(spec.graph, id, nodes); };
  const logic::Keying per = property.per.value_or(logic::Keying{});
  take(property.demand.node);
  for (const auto& each :
       {property.scope.opens, property.scope.closes, property.trigger, per.until}) {
    if (each) take(each->node);
  }
  for (const logic::Condition& key : per.parts) take(key.node);
  if (!property.claim) return nodes;
  for (const logic::ClaimId id : claims_under(spec, *property.claim)) {
    const logic::Claim& claim = spec[id];
    if (claim.kind == logic::Claim::Kind::ForAll || claim.kind == logic::Claim::Kind::Exists) {
      take(claim.list);
    }
    for (const logic::Event& event : claim.events) {
      take(event.where);
      for (const logic::VariableId member : event.members) take(spec[member].is_of_type);
    }
  }
  return nodes;
}

std::set<logic::FieldId> fields_in(const logic::Spec& spec, const logic::Property& property) {
  std::set<logic::FieldId> fields;
  for (const logic::NodeId id : nodes_in(spec, property)) {
    const logic::Node& node = spec.graph[id];
    if (node.op == logic::Op::Field) fields.insert(std::get<logic::FieldId>(node.detail));
  }
  return fields;
}

}  // namespace vigil::example
