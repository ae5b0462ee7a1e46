// The nodes that a property is made of.
#pragma once

#include <set>

#include "vigil/logic/spec.h"

namespace vigil::example {

/// Adds the node and all beneath it.
void gather_under(const logic::Graph& graph, logic::NodeId id, std::set<logic::NodeId>& nodes);

/// Those of its formulas, keys, events and lists.
std::set<logic::NodeId> nodes_in(const logic::Spec& spec, const logic::Property& property);

std::set<logic::FieldId> fields_in(const logic::Spec& spec, const logic::Property& property);

}  // namespace vigil::example
