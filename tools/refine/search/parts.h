// Visits the parts of a property.
#pragma once

#include <optional>

#include "vigil/logic/spec.h"

namespace vigil::refine::seek {

/// Each node of the property itself, as a reference that is const if the property is. The order is
/// the same for the same text.
template <class Property, class Visit>
void for_each_root(Property& property, Visit visit) {
  const auto maybe = [&](auto& condition) {
    if (condition) visit(condition->node);
  };
  const auto links = [&](auto& chain) {
    for (auto& link : chain) {
      visit(link.event.node);
      maybe(link.without);
    }
  };
  maybe(property.scope.opens);
  maybe(property.scope.closes);
  maybe(property.trigger);
  visit(property.demand.node);
  maybe(property.sought);
  if (property.per) {
    for (auto& part : property.per->parts) visit(part.node);
    maybe(property.per->until);
  }
  maybe(property.wording.cause);
  maybe(property.wording.subject);
  maybe(property.wording.without);
  links(property.wording.cause_links);
  links(property.wording.subject_links);
}

inline bool has_list(const logic::Claim& claim) {
  return claim.kind == logic::Claim::Kind::ForAll || claim.kind == logic::Claim::Kind::Exists;
}

inline bool is_ordering(logic::Op op) {
  return op >= logic::Op::Less && op <= logic::Op::GreaterEqual;
}

}  // namespace vigil::refine::seek
