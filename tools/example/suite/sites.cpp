#include "vigil/example/suite/sites.h"

#include <map>

namespace vigil::example {
namespace {

class SiteWalk {
 public:
  explicit SiteWalk(const logic::Graph& graph) : graph_(graph) {}

  void visit(logic::NodeId id, std::size_t step) {
    const auto [place, is_new] = places_.try_emplace(id, sites.size());
    if (is_new) sites.push_back({id, {}});
    // Shared nodes can have exponentially many uses.
    constexpr std::size_t kMostUses = 8;
    if (sites[place->second].uses.size() == kMostUses) return;
    path_.push_back(step);
    sites[place->second].uses.push_back(path_);
    const logic::Node& node = graph_[id];
    // The compiler made up a call's guard, and all of an Excess but what it counts.
    const std::size_t end = node.op == logic::Op::Excess ? 1 : node.operands.size();
    for (std::size_t i = node.op == logic::Op::Call ? 1 : 0; i < end; ++i) {
      visit(node.operands[i], i);
    }
    path_.pop_back();
  }

  std::vector<Site> sites;

 private:
  const logic::Graph& graph_;
  std::map<logic::NodeId, std::size_t> places_;
  UsePath path_;
};

}  // namespace

std::vector<Site> sites_of(const logic::Graph& graph, Draft& draft) {
  SiteWalk walk(graph);
  std::size_t step = 0;
  for (const logic::NodeId* root : draft.roots()) walk.visit(*root, step++);
  return std::move(walk.sites);
}

bool is_atom(const logic::Node& node) {
  using logic::Op;
  return (node.op >= Op::Truth && node.op <= Op::EndsWith) || node.op == Op::Matches;
}

}  // namespace vigil::example
