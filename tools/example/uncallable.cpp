#include "vigil/example/uncallable.h"

#include <fmt/format.h>

#include <set>

#include "vigil/logic/variables.h"
#include "vigil/trace/printable.h"

namespace vigil::example {
namespace {

std::vector<logic::NodeId> nodes_named_by(const logic::Spec& spec,
                                          const logic::Property& property) {
  std::vector<logic::NodeId> nodes{property.demand.node};
  const auto add = [&](const std::optional<logic::Condition>& condition) {
    if (condition) nodes.push_back(condition->node);
  };
  add(property.trigger);
  add(property.scope.opens);
  add(property.scope.closes);
  if (property.per) {
    add(property.per->until);
    for (const logic::Condition& part : property.per->parts) add(part);
  }
  if (!property.claim) return nodes;
  for (const logic::ClaimId id : logic::claims_under(spec, *property.claim)) {
    const logic::Claim& claim = spec[id];
    for (const logic::Event& event : claim.events) nodes.push_back(event.where);
    if (claim.kind == logic::Claim::Kind::ForAll || claim.kind == logic::Claim::Kind::Exists) {
      nodes.push_back(claim.list);
    }
  }
  return nodes;
}

}  // namespace

bool is_uncallable(const logic::Spec& spec, const logic::Property& property) {
  std::set<logic::NodeId> seen;
  for (std::vector<logic::NodeId> stack = nodes_named_by(spec, property); !stack.empty();) {
    const logic::NodeId id = stack.back();
    stack.pop_back();
    if (!seen.insert(id).second) continue;
    const logic::Node& node = spec.graph[id];
    const auto* function = std::get_if<logic::FunctionId>(&node.detail);
    if (function != nullptr && !spec.functions[index(*function)].code) return true;
    stack.insert(stack.end(), node.operands.begin(), node.operands.end());
  }
  return false;
}

logic::Spec with_blank_code(logic::Spec spec) {
  for (logic::Function& function : spec.functions) {
    if (!function.code) function.code = [](const Value*, Value&, vigil::Answer&) { return true; };
  }
  return spec;
}

std::string uncallable_words(const std::vector<std::string>& names) {
  return trace::printable(fmt::format(
      "the monitor cannot confirm a trace for {}, which {} Python or an extern function: pass "
      "--allow-python or --extern LIBRARY.so",
      fmt::join(names, ", "), names.size() == 1 ? "calls" : "call"));
}

}  // namespace vigil::example
