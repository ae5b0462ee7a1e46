#include "vigil/logic/abbreviations.h"

#include <cstddef>
#include <map>

#include "vigil/trace/names.h"

namespace vigil::logic {
namespace {

constexpr std::size_t kLongestRepeated = 60;
/// This also keeps brackets within the parser's limit.
constexpr std::size_t kLongest = 400;

/// How often each node is written in the text of `root`, if no part is written twice.
std::map<NodeId, int> uses_beneath(const Graph& graph, NodeId root, const Spellings& spellings) {
  std::map<NodeId, int> uses{{root, 1}};
  for (std::vector<NodeId> pending{root}; !pending.empty();) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (spellings.contains(id)) continue;
    const Node& node = graph[id];
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const bool is_implied = node.op == Op::Excess && i == 1;
      if (!is_implied && ++uses[node.operands[i]] == 1) pending.push_back(node.operands[i]);
    }
  }
  return uses;
}

}  // namespace

std::string Abbreviations::operator()(NodeId root) {
  for (const auto& [id, uses] : uses_beneath(spec_.graph, root, spellings_)) {
    // The printer looks through a negation, to write `->` and `always`.
    const Node& node = spec_.graph[id];
    if (id == root || node.operands.empty() || node.op == Op::Not) continue;
    std::string text = to_string(spec_, id, spellings_);
    if (text.size() <= (uses > 1 ? kLongestRepeated : kLongest)) continue;
    lets_.push_back({next_name(), std::move(text)});
    spellings_[id] = lets_.back().name;
  }
  return to_string(spec_, root, spellings_);
}

std::string Abbreviations::next_name() {
  if (taken_.empty()) {
    taken_ = trace::fold_name(spec_.source.text);
    for (const Field& field : spec_.fields) taken_ += " " + trace::fold_name(field.request.name);
  }
  std::string name = stem_ + std::to_string(lets_.size() + 1);
  while (taken_.find(name) != std::string::npos) name += 'x';
  return name;
}

}  // namespace vigil::logic
