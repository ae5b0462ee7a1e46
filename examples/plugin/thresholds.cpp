// A pass that knows how thresholds on one value bear on each other. vigil's own passes take every
// predicate to be independent of every other.
//
//   {heat > 100} and {heat > 80} and not {heat < 60}      =>      {heat > 100}
//
// Each guard keeps its truth on every row, so nothing that a monitor reports can change.
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "vigil/automata/guards.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/plugin.h"

namespace {

using namespace vigil::automata;
using vigil::logic::Graph;
using vigil::logic::NodeId;
using vigil::logic::Op;

/// A value, compared with an integer. It is false where the value is missing.
struct Threshold {
  NodeId value;
  bool is_floor;
  /// The last number that passes: the integer, nudged up or down if it does not pass itself.
  std::pair<std::int64_t, int> edge;
};

std::optional<Threshold> threshold_in(const Graph& graph, NodeId predicate) {
  const vigil::logic::Node& node = graph[predicate];
  const bool is_floor = node.op == Op::Greater || node.op == Op::GreaterEqual;
  if (!is_floor && node.op != Op::Less && node.op != Op::LessEqual) return std::nullopt;
  const auto* literal = std::get_if<vigil::logic::Literal>(&graph[node.operands[1]].detail);
  const auto* limit = std::get_if<std::int64_t>(literal);
  if (limit == nullptr) return std::nullopt;
  const int nudge = (node.op == Op::Greater ? 1 : 0) - (node.op == Op::Less ? 1 : 0);
  return Threshold{node.operands[0], is_floor, {*limit, nudge}};
}

using Thresholds = std::map<std::size_t, Threshold>;  // By wire.

Thresholds thresholds_in(const Graph& graph, const Network& network) {
  Thresholds found;
  for (const Stage& stage : network.stages) {
    const auto* drive = std::get_if<Drive>(&stage);
    const auto* predicate = drive != nullptr ? std::get_if<NodeId>(&drive->source) : nullptr;
    if (predicate == nullptr) continue;
    if (const auto threshold = threshold_in(graph, *predicate)) {
      found.emplace(index(drive->wire), *threshold);
    }
  }
  return found;
}

/// The ways in which the term's thresholds can hold together.
Guard possible(const Term& term, const Thresholds& thresholds, Guards& guards) {
  std::vector<std::pair<Threshold, Guard>> read;
  for_each_part(term, [&](const Term& part) {
    if (part.op != Term::Op::Wire) return;
    const auto found = thresholds.find(index(part.value));
    if (found != thresholds.end()) read.emplace_back(found->second, guards.of(part));
  });
  Guard care(true);
  for (const auto& [a, a_holds] : read) {
    for (const auto& [b, b_holds] : read) {
      if (a.value != b.value) continue;
      const bool is_beyond = a.is_floor ? a.edge > b.edge : a.edge < b.edge;
      if (!is_beyond) continue;
      care = care & ((!a_holds) | (a.is_floor == b.is_floor ? b_holds : !b_holds));
    }
  }
  return care;
}

int wires_read_by(const Term& term) {
  int wires = 0;
  for_each_part(term, [&](const Term& part) { wires += part.op == Term::Op::Wire ? 1 : 0; });
  return wires;
}

void use_thresholds(Module& module, vigil::passes::Context& context) {
  for (Network* network : networks_of(module)) {
    const Thresholds thresholds = thresholds_in(module.spec.graph, *network);
    for_each_term(*network, [&](Term& term) {
      if (term.sort != Sort::Flag) return;
      try {
        Guards guards;
        const Guard care = possible(term, thresholds, guards);
        if (care.is(true)) return;
        Term simpler = guards.term_of(guards.of(term), care);
        if (wires_read_by(simpler) >= wires_read_by(term)) return;
        term = std::move(simpler);
        context.count("guards simplified");
      } catch (const OverBudget&) {
        context.count("guards too large");
      }
    });
  }
}

}  // namespace

VIGIL_PLUGIN(offers) {
  // `prune` then drops the predicates that no guard reads any more.
  offers.push_back(
      {{"thresholds", "Drops a comparison that another one settles", use_thresholds}, "prune"});
}
