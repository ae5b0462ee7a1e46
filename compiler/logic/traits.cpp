#include "vigil/logic/traits.h"

namespace vigil::logic {

std::vector<Traits> traits_of(const Spec& spec) {
  std::vector<Traits> all;
  all.reserve(spec.graph.size());
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const auto id = static_cast<NodeId>(i);
    const Node& node = spec.graph[id];
    const auto* field = std::get_if<FieldId>(&node.detail);
    Traits traits{.has_state = spec.graph.is_temporal(id) || is_window(node.op) ||
                               node.op == Op::Prev ||
                               (field != nullptr && spec.fields[index(*field)].hold),
                  .has_regex = node.op == Op::Matches || node.op == Op::Extract,
                  .has_call = node.op == Op::Call};
    for (const NodeId operand : node.operands) traits |= all[index(operand)];
    all.push_back(traits);
  }
  return all;
}

}  // namespace vigil::logic
