#include "vigil/logic/variables.h"

#include <algorithm>

namespace vigil::logic {
namespace {

void gather(const Graph& graph, NodeId id, std::set<NodeId>& seen, std::set<NodeId>& mentions) {
  if (!seen.insert(id).second) return;
  if (graph[id].op == Op::Of || graph[id].op == Op::Item) mentions.insert(id);
  for (const NodeId operand : graph[id].operands) gather(graph, operand, seen, mentions);
}

void gather(const Spec& spec, ClaimId id, std::vector<ClaimId>& claims) {
  claims.push_back(id);
  for (const ClaimId part : spec[id].parts) gather(spec, part, claims);
}

}  // namespace

std::vector<ClaimId> claims_under(const Spec& spec, ClaimId root) {
  std::vector<ClaimId> claims;
  gather(spec, root, claims);
  return claims;
}

std::set<NodeId> mentions_in(const Graph& graph, NodeId node) {
  std::set<NodeId> seen;
  std::set<NodeId> mentions;
  gather(graph, node, seen, mentions);
  return mentions;
}

std::set<NodeId> mentions_in(const Spec& spec, ClaimId claim) {
  std::set<NodeId> seen;
  std::set<NodeId> mentions;
  for (const ClaimId id : claims_under(spec, claim)) {
    const Claim& part = spec[id];
    for (const Event& event : part.events) gather(spec.graph, event.where, seen, mentions);
    if (part.kind == Claim::Kind::ForAll || part.kind == Claim::Kind::Exists) {
      gather(spec.graph, part.list, seen, mentions);
    }
  }
  return mentions;
}

bool uses(const Spec& spec, ClaimId claim, const Event& event) {
  return std::ranges::any_of(mentions_in(spec, claim), [&](NodeId mention) {
    return std::ranges::count(event.members, variable_of(spec.graph, mention)) > 0;
  });
}

std::vector<NodeId> fields_of(const Spec& spec, ClaimId root, VariableId variable) {
  std::vector<NodeId> fields;
  for (const NodeId mention : mentions_in(spec, root)) {
    if (spec.graph[mention].op == Op::Of && variable_of(spec.graph, mention) == variable) {
      fields.push_back(spec.graph[mention].operands[0]);
    }
  }
  return fields;
}

}  // namespace vigil::logic
