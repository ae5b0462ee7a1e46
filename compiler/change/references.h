// Visits each id that a part of a specification holds. The part may be const, or have them changed.
#pragma once

#include <variant>

#include "vigil/logic/spec.h"

namespace vigil::change {

template <class Node, class Visit>
void each_reference_of_detail(Node& node, Visit& visit) {
  if (auto* field = std::get_if<logic::FieldId>(&node.detail)) visit(*field);
  if (auto* timing = std::get_if<logic::Timing>(&node.detail)) visit(timing->interval);
  if (auto* variable = std::get_if<logic::VariableId>(&node.detail)) visit(*variable);
  if (auto* function = std::get_if<logic::FunctionId>(&node.detail)) visit(*function);
}

template <class Variable, class Visit>
void each_reference_of_variable(Variable& variable, Visit& visit) {
  if (!variable.event.empty()) visit(variable.is_of_type);
}

inline bool ranges_over_items(const logic::Claim& claim) {
  return claim.kind == logic::Claim::Kind::ForAll || claim.kind == logic::Claim::Kind::Exists;
}

template <class Claim, class Visit>
void each_reference_of_claim(Claim& claim, Visit& visit) {
  for (auto& event : claim.events) {
    for (auto& member : event.members) visit(member);
    visit(event.where);
  }
  for (auto& part : claim.parts) visit(part);
  visit(claim.within);
  if (!ranges_over_items(claim)) return;
  visit(claim.item);
  visit(claim.list);
}

template <class Property, class Visit>
void each_reference_of_property(Property& property, Visit& visit) {
  auto& wording = property.wording;
  for (auto* condition : {&property.scope.opens, &property.scope.closes, &property.trigger,
                          &property.sought, &wording.cause, &wording.subject, &wording.without}) {
    if (*condition) visit((*condition)->node);
  }
  visit(property.demand.node);
  visit(property.window);
  visit(wording.time);
  for (auto* links : {&wording.cause_links, &wording.subject_links}) {
    for (auto& link : *links) {
      visit(link.event.node);
      visit(link.time);
      if (link.without) visit(link.without->node);
    }
  }
  if (auto& per = property.per) {
    for (auto& part : per->parts) visit(part.node);
    if (per->until) visit(per->until->node);
    if (per->idle) visit(*per->idle);
    if (per->joins) visit(*per->joins);
  }
  if (property.claim) visit(*property.claim);
}

}  // namespace vigil::change
