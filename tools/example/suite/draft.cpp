#include "vigil/example/suite/draft.h"

#include <map>
#include <span>
#include <string>
#include <utility>

namespace vigil::example {
namespace {

logic::NodeId changed_throughout(logic::Graph& graph, logic::NodeId id, const NodeChange& change,
                                 std::map<logic::NodeId, logic::NodeId>& done) {
  if (const auto known = done.find(id); known != done.end()) return known->second;
  logic::Node node = graph[id];
  for (logic::NodeId& operand : node.operands) {
    operand = changed_throughout(graph, operand, change, done);
  }
  return done[id] = change(graph.add(std::move(node)));
}

logic::NodeId changed_along(logic::Graph& graph, logic::NodeId id,
                            std::span<const std::size_t> steps, const NodeChange& change) {
  if (steps.empty()) return change(id);
  logic::Node node = graph[id];
  logic::NodeId& operand = node.operands[steps.front()];
  operand = changed_along(graph, operand, steps.subspan(1), change);
  return graph.add(std::move(node));
}

}  // namespace

Draft::Draft(logic::Spec& spec, std::size_t original)
    : property(spec.properties[original]), spec_(spec) {
  if (property.claim) copy(*property.claim);
}

logic::ClaimId Draft::copy(logic::ClaimId id) {
  const std::size_t at = claims.size();
  claims.push_back(spec_[id]);
  std::vector<logic::ClaimId> parts = spec_[id].parts;
  for (logic::ClaimId& part : parts) part = copy(part);
  claims[at].parts = std::move(parts);
  return static_cast<logic::ClaimId>(at);
}

std::vector<logic::NodeId*> Draft::roots() {
  std::vector<logic::NodeId*> roots;
  const auto take = [&](std::optional<logic::Condition>& condition) {
    if (condition) roots.push_back(&condition->node);
  };
  take(property.scope.opens);
  take(property.scope.closes);
  take(property.trigger);
  roots.push_back(&property.demand.node);
  if (property.per) take(property.per->until);
  for (logic::Claim& claim : claims) {
    for (logic::Event& event : claim.events) roots.push_back(&event.where);
  }
  return roots;
}

std::vector<logic::IntervalId*> Draft::intervals() {
  std::vector<logic::IntervalId*> intervals{&property.window};
  if (property.per && property.per->idle) intervals.push_back(&*property.per->idle);
  for (logic::Claim& claim : claims) intervals.push_back(&claim.within);
  return intervals;
}

void Draft::change_all(const NodeChange& change) {
  std::map<logic::NodeId, logic::NodeId> done;
  for (logic::NodeId* root : roots()) *root = changed_throughout(spec_.graph, *root, change, done);
}

void Draft::change_at(const UsePath& path, const NodeChange& change) {
  logic::NodeId& root = *roots()[path.front()];
  root = changed_along(spec_.graph, root, std::span(path).subspan(1), change);
}

std::size_t Draft::add() {
  const std::size_t first = spec_.claims.size();
  if (property.claim) property.claim = static_cast<logic::ClaimId>(first);
  for (logic::Claim& claim : claims) {
    for (logic::ClaimId& part : claim.parts) {
      part = static_cast<logic::ClaimId>(first + index(part));
    }
    spec_.claims.push_back(std::move(claim));
  }
  property.name += " #" + std::to_string(spec_.properties.size());
  spec_.properties.push_back(std::move(property));
  return spec_.properties.size() - 1;
}

}  // namespace vigil::example
