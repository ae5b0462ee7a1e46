#include "vigil/validate/cone.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "vigil/automata/walk.h"

namespace vigil::validate {
namespace {

using automata::Footprint;
using automata::Network;
using automata::Stage;

template <class Id>
bool meet(const std::set<Id>& a, const std::set<Id>& b) {
  return std::ranges::any_of(a, [&](Id id) { return b.contains(id); });
}

/// What the stages that are kept so far depend on.
class Needs {
 public:
  explicit Needs(const logic::Graph& graph) : graph_(graph) {}

  Footprint reads;
  std::set<automata::WireId> imports;
  std::set<logic::NodeId> nodes;  ///< The predicates, and all their parts.

  void keep_needed(Network& network) {
    std::vector<Footprint> footprints;
    std::ranges::transform(network.stages, std::back_inserter(footprints), automata::footprint_of);
    std::vector<bool> is_kept(network.stages.size());
    for (bool grew = true; std::exchange(grew, false);) {
      for (std::size_t i = is_kept.size(); i-- > 0;) {
        if (is_kept[i] || !is_needed(network.stages[i], footprints[i])) continue;
        is_kept[i] = grew = true;
        add(network.stages[i], footprints[i]);
      }
    }
    std::vector<Stage> kept;
    for (std::size_t i = 0; i < is_kept.size(); ++i) {
      if (is_kept[i]) kept.push_back(std::move(network.stages[i]));
    }
    network.stages = std::move(kept);
  }

 private:
  [[nodiscard]] bool is_needed(const Stage& stage, const Footprint& footprint) const {
    if (const auto* feed = std::get_if<automata::Feed>(&stage)) {
      return nodes.contains(feed->formula);
    }
    return footprint.violates || meet(footprint.wires_driven, reads.wires_read) ||
           meet(footprint.registers_written, reads.registers_read) ||
           meet(footprint.queues_written, reads.queues_read);
  }

  void add(const Stage& stage, Footprint& footprint) {
    reads.wires_read.merge(footprint.wires_read);
    reads.registers_read.merge(footprint.registers_read);
    reads.queues_read.merge(footprint.queues_read);
    reads.queues_read.merge(footprint.queues_written);
    const auto* drive = std::get_if<automata::Drive>(&stage);
    if (drive == nullptr) return;
    if (const auto* predicate = std::get_if<logic::NodeId>(&drive->source)) add(*predicate);
    if (const auto* other = std::get_if<automata::Import>(&drive->source)) {
      imports.insert(other->wire);
    }
  }

  void add(logic::NodeId id) {
    if (!nodes.insert(id).second) return;
    for (const logic::NodeId operand : graph_[id].operands) add(operand);
  }

  const logic::Graph& graph_;
};

void drop_clues(Network& network) {
  for (automata::Automaton* automaton : automata_of(network)) {
    for (automata::Edge& edge : automaton->edges) {
      for (automata::Action& action : edge.actions) {
        if (auto* violate = std::get_if<automata::Violate>(&action)) violate->clues.clear();
      }
    }
  }
}

}  // namespace

Cone cone_of(const automata::Module& module, std::size_t property) {
  Cone cone{.own = module.networks[property]};
  drop_clues(cone.own);
  Needs own(module.spec.graph);
  if (cone.own.triggers) own.reads.registers_read.insert(*cone.own.triggers);
  if (cone.own.per_key) {
    own.reads.wires_read = footprint_of(automata::Feed{{}, cone.own.per_key->completes}).wires_read;
  }
  own.keep_needed(cone.own);
  if (!module.common) return cone;

  cone.common = *module.common;
  Needs common(module.spec.graph);
  common.reads.wires_read = own.imports;
  common.nodes = own.nodes;  // It may be the one that feeds their windows.
  common.keep_needed(cone.common);
  if (cone.common.stages.empty()) cone.common = {};
  return cone;
}

}  // namespace vigil::validate
