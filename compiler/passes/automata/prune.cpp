#include "vigil/passes/automata/prune.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/attempt.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"
#include "vigil/passes/automata/prune/constants.h"
#include "vigil/passes/automata/prune/liveness.h"

namespace vigil::passes {
namespace {

using namespace automata;

/// Counts the parts of a module, each `times`.
void count_parts(const Module& module, std::int64_t times, Context& context) {
  for (const Network* network : networks_of(module)) {
    const auto clocks = std::ranges::count(network->registers, Sort::Time, &Register::sort);
    context.count("wires removed", times * std::ssize(network->wires));
    context.count("clocks removed", times * clocks);
    context.count("registers removed", times * (std::ssize(network->registers) - clocks));
    context.count("queues removed", times * std::ssize(network->queues));
    for (const Queue& queue : network->queues) {
      context.count("columns removed", times * std::ssize(queue.columns));
    }
    for (const Automaton* automaton : automata_of(*network)) {
      context.count("automata removed", times);
      context.count("locations removed", times * std::ssize(automaton->locations));
      context.count("edges removed", times * std::ssize(automaton->edges));
    }
  }
}

/// Drops the edges whose guard cannot hold, or only when an earlier one does. Says if it found one.
bool drop_untaken_edges(Automaton& automaton) {
  try {
    Guards guards;
    const std::vector<Guard> conditions = conditions_of(automaton, guards);
    if (std::ranges::count(conditions, Guard(false)) == 0) return false;
    std::vector<Edge> kept;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      if (!conditions[i].is(false)) kept.push_back(std::move(automaton.edges[i]));
    }
    automaton.edges = std::move(kept);
    return true;
  } catch (const OverBudget&) {
    return false;
  }
}

Constants drop_impossible(Network& network, const logic::Graph& graph, const Constants& common) {
  for (;;) {
    Constants wires = fold_constants(network, graph, common);
    bool has_changed = false;
    for (Automaton* automaton : automata_of(network)) has_changed |= drop_untaken_edges(*automaton);
    if (!has_changed) return wires;
  }
}

std::vector<Import*> imports_of(Module& module) {
  std::vector<Import*> imports;
  for (Network& network : module.networks) {
    for (Stage& stage : network.stages) {
      auto* drive = std::get_if<Drive>(&stage);
      if (auto* import = drive != nullptr ? std::get_if<Import>(&drive->source) : nullptr) {
        imports.push_back(import);
      }
    }
  }
  return imports;
}

void drop_unimported(Module& module, std::span<const logic::Traits> traits, Context& context) {
  Network& common = *module.common;
  const std::vector<Import*> imports = imports_of(module);
  std::set<WireId> imported;
  for (const Import* import : imports) imported.insert(import->wire);
  attempt(module.spec.graph, common, context,
          [&](Context& /*tentative*/) { drop_unseen(common, traits, imported); });

  std::vector<WireId> driven;
  for (const Stage& stage : common.stages) {
    std::ranges::copy(footprint_of(stage).wires_driven, std::back_inserter(driven));
  }
  std::ranges::sort(driven);
  drop_unnamed(common);
  for (Import* import : imports) {
    import->wire =
        static_cast<WireId>(std::ranges::lower_bound(driven, import->wire) - driven.begin());
  }
  if (common.stages.empty() && common.readings.empty()) module.common.reset();
}

}  // namespace

void prune(Module& module, Context& context) {
  Context removed;
  count_parts(module, 1, removed);

  const logic::Graph& graph = module.spec.graph;
  const std::vector<logic::Traits> traits = traits_of(module.spec);
  Constants common;
  if (module.common) {
    attempt(graph, *module.common, context,
            [&](Context& /*tentative*/) { common = drop_impossible(*module.common, graph, {}); });
  }
  for (Network& network : module.networks) {
    if (network.inquiry || !may_forget_sooner(network)) continue;
    attempt(graph, network, context, [&](Context& /*tentative*/) {
      drop_impossible(network, graph, common);
      drop_unseen(network, traits, {});
      drop_unnamed(network);
    });
  }
  if (module.common) drop_unimported(module, traits, context);

  count_parts(module, -1, removed);
  for (const auto& [what, number] : removed.counts) context.count(what, number);
}

}  // namespace vigil::passes
