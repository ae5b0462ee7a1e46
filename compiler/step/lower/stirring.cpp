#include "vigil/step/lower/stirring.h"

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "vigil/automata/stirs.h"
#include "vigil/step/lower/build.h"
#include "vigil/step/lower/edges.h"

namespace vigil::step {
namespace {

/// A disjunction that names each wire once, and that stays shallow however long it grows.
class AnyOf {
 public:
  explicit AnyOf(Function& function) : function_(function) {}

  void add(Expr part) {
    constexpr std::size_t kMostInline = 8;
    if (part.op == Expr::Op::Or) {
      for (Expr& operand : part.operands) add(std::move(operand));
      return;
    }
    if (part.operands.empty() && !leaves_.emplace(part.op, part.id).second) return;
    any_ = either(std::move(any_), std::move(part));
    if (++size_ % kMostInline == 0) any_ = let(function_, function_.body, "stirs", std::move(any_));
  }

  Expr release() && { return std::move(any_); }

 private:
  Function& function_;
  Expr any_ = boolean(false);
  std::size_t size_ = 0;
  std::set<std::pair<Expr::Op, std::int64_t>> leaves_;
};

}  // namespace

Expr stirs_any(const automata::Module& module, std::span<const logic::Traits> traits,
               const Exports& exports, Predicates& predicates, Group& group) {
  std::vector<automata::Stirs> all;
  for (const std::size_t member : group.units) {
    const automata::Network& network = module.networks[member];
    auto stirs = network.skips ? automata::stirs_of(module.spec, traits, network) : std::nullopt;
    if (!stirs) return boolean(true);
    all.push_back(std::move(*stirs));
  }

  std::map<logic::NodeId, Expr> truths;
  const auto truth_of = [&](logic::NodeId id) {
    if (!truths.contains(id)) truths.emplace(id, predicates.truth(id));
    return truths.at(id);
  };
  AnyOf any(group.lookup.step);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const automata::Network& network = module.networks[group.units[i]];
    Unit scratch;
    Edges edges(network, scratch);
    for (const automata::Stage& stage : network.stages) {
      const auto* drive = std::get_if<automata::Drive>(&stage);
      if (drive == nullptr) continue;
      if (const auto* from = std::get_if<automata::Import>(&drive->source)) {
        edges.drive(drive->wire, exports.wires.at(from->wire));
      } else if (const auto* id = std::get_if<logic::NodeId>(&drive->source)) {
        if (!traits[logic::index(*id)].has_state) edges.drive(drive->wire, truth_of(*id));
      }
    }
    any.add(edges.lower(all[i].when));
    for (const logic::NodeId id : all[i].windows) {
      const logic::Node& window = module.spec.graph[id];
      any.add(window.op == logic::Op::Count ? truth_of(window.operands[0])
                                            : presence(predicates.lower(window.operands[0])));
    }
  }
  return std::move(any).release();
}

}  // namespace vigil::step
