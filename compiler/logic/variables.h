// Which variables, fields and claims a claim or a node uses.
#pragma once

#include <set>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::logic {

/// The claim and all below it, each before its parts.
std::vector<ClaimId> claims_under(const Spec& spec, ClaimId root);

/// The Op::Of and Op::Item nodes in a node, or in a claim and all below it.
std::set<NodeId> mentions_in(const Graph& graph, NodeId node);
std::set<NodeId> mentions_in(const Spec& spec, ClaimId claim);

/// Requires an Op::Of or an Op::Item.
inline VariableId variable_of(const Graph& graph, NodeId mention) {
  return std::get<VariableId>(graph[mention].detail);
}

/// Whether the claim, or one below it, uses a variable of the event.
bool uses(const Spec& spec, ClaimId claim, const Event& event);

/// The Op::Field nodes that are read on a variable's row anywhere under `root`, in the order of
/// Note::values.
std::vector<NodeId> fields_of(const Spec& spec, ClaimId root, VariableId variable);

}  // namespace vigil::logic
