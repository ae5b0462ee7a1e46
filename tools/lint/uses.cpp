#include "vigil/lint/uses.h"

#include <vector>

#include "vigil/logic/variables.h"

namespace vigil::lint {
namespace {

std::vector<logic::NodeId> roots_of(const logic::Spec& spec, const logic::Property& property) {
  std::vector<logic::NodeId> roots{property.demand.node};
  for (const auto& part : {property.trigger, property.scope.opens, property.scope.closes}) {
    if (part) roots.push_back(part->node);
  }
  if (property.per) {
    for (const logic::Condition& part : property.per->parts) roots.push_back(part.node);
    if (property.per->until) roots.push_back(property.per->until->node);
  }
  if (!property.claim) return roots;
  for (const logic::ClaimId id : logic::claims_under(spec, *property.claim)) {
    using Kind = logic::Claim::Kind;
    const logic::Claim& claim = spec[id];
    if (claim.kind == Kind::ForAll || claim.kind == Kind::Exists) roots.push_back(claim.list);
    for (const logic::Event& event : claim.events) {
      roots.push_back(event.where);
      for (const logic::VariableId member : event.members) roots.push_back(spec[member].is_of_type);
    }
  }
  return roots;
}

}  // namespace

Uses uses_of(const logic::Spec& spec, const logic::Property& property) {
  Uses uses{.intervals = {property.window}};
  std::set<logic::NodeId> seen;
  for (std::vector<logic::NodeId> pending = roots_of(spec, property); !pending.empty();) {
    const logic::Node& node = spec.graph[pending.back()];
    const bool is_new = seen.insert(pending.back()).second;
    pending.pop_back();
    if (!is_new) continue;
    pending.insert(pending.end(), node.operands.begin(), node.operands.end());
    if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) uses.fields.insert(*field);
    if (const auto* timing = std::get_if<logic::Timing>(&node.detail)) {
      uses.intervals.insert(timing->interval);
    }
    if (const auto* function = std::get_if<logic::FunctionId>(&node.detail)) {
      uses.lacks_code = uses.lacks_code || !spec.functions[index(*function)].code;
    }
    uses.tests_presence = uses.tests_presence || node.op == logic::Op::Has;
    uses.has_unknowns = uses.has_unknowns || node.op == logic::Op::Call ||
                        node.op == logic::Op::Matches || node.op == logic::Op::Extract;
  }
  return uses;
}

}  // namespace vigil::lint
