#include "vigil/passes/automata/minimise.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "vigil/automata/recall.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/attempt.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;

/// By location, the first that is alike.
using Partition = std::vector<std::size_t>;

template <class Key>
Partition partition_by(const std::vector<Key>& keys) {
  std::map<Key, std::size_t> firsts;
  Partition partition;
  for (const Key& key : keys) {
    partition.push_back(firsts.emplace(key, partition.size()).first->second);
  }
  return partition;
}

std::vector<Guard> truths_of(const Output& output, const Automaton& automaton, Guards& guards) {
  std::vector<Guard> truths;
  truths.reserve(automaton.locations.size());
  for (std::size_t i = 0; i < automaton.locations.size(); ++i) {
    truths.push_back(guards.of(rewritten(output.value, being_at(static_cast<LocationId>(i)))));
  }
  return truths;
}

Partition alike_locations(const Automaton& automaton, bool may_merge_into_first, Guards& guards) {
  const std::size_t size = automaton.locations.size();
  std::vector<std::vector<Guard>> outputs(size);
  for (const Output& output : automaton.outputs) {
    const std::vector<Guard> truths = truths_of(output, automaton, guards);
    for (std::size_t i = 0; i < size; ++i) outputs[i].push_back(truths[i]);
  }
  if (!may_merge_into_first) outputs[0].emplace_back();
  Partition partition = partition_by(outputs);

  const std::vector<Guard> conditions = conditions_of(automaton, guards);
  std::vector<const Actions*> distinct;
  std::vector<std::size_t> deeds;  // By edge, a position in that.
  for (const Edge& edge : automaton.edges) {
    const auto known =
        std::ranges::find_if(distinct, [&](const Actions* each) { return *each == edge.actions; });
    deeds.push_back(known - distinct.begin());
    if (known == distinct.end()) distinct.push_back(&edge.actions);
  }

  using Effect = std::tuple<Phase, std::size_t, std::size_t>;
  for (;;) {
    std::vector<std::pair<std::size_t, std::map<Effect, Guard>>> signatures(size);
    for (std::size_t i = 0; i < size; ++i) signatures[i].first = partition[i];
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      const Edge& edge = automaton.edges[i];
      const std::size_t to = partition[index(edge.to)];
      const bool is_as_no_edge =
          edge.phase == Phase::Take && edge.actions.empty() && to == partition[index(edge.from)];
      if (is_as_no_edge || conditions[i].is(false)) continue;
      Guard& when = signatures[index(edge.from)].second[{edge.phase, deeds[i], to}];
      when = when | conditions[i];
    }
    Partition finer = partition_by(signatures);
    if (finer == partition) return partition;
    partition = std::move(finer);
  }
}

/// An edge, and exactly when it is taken.
struct Branch {
  Edge edge;
  Guard when;
};
/// Those of one location in one phase.
using Choice = std::vector<Branch>;

bool have_one_effect(const Edge& a, const Edge& b) {
  return a.to == b.to && a.actions == b.actions;
}

std::size_t choice_weight(const Choice& choice) {
  std::size_t total = 0;
  for (const Branch& move : choice) total += passes::weight_of(move.edge);
  return total;
}

/// Leaves the guards as they were written. An Idle guard may test only one clock.
Choice trimmed(Choice choice) {
  Choice kept;
  for (Branch& move : choice) {
    if (move.when.is(false)) continue;
    if (kept.empty() || move.edge.phase == Phase::Idle ||
        !have_one_effect(kept.back().edge, move.edge)) {
      kept.push_back(std::move(move));
      continue;
    }
    kept.back().edge.guard = std::move(kept.back().edge.guard) | std::move(move.edge.guard);
    kept.back().when = kept.back().when | move.when;
  }
  while (!kept.empty() && stays(kept.back().edge)) kept.pop_back();
  return kept;
}

/// One edge for each effect, whose guard is free wherever an earlier edge is taken.
Choice rebuilt(const Choice& choice, const Guards& guards) {
  Choice effects;
  for (const Branch& move : choice) {
    if (stays(move.edge)) continue;
    const auto same = std::ranges::find_if(
        effects, [&](const Branch& effect) { return have_one_effect(effect.edge, move.edge); });
    if (same == effects.end()) {
      effects.push_back(move);
    } else {
      same->when = same->when | move.when;
    }
  }
  Guard open(true);
  for (Branch& effect : effects) {
    effect.edge.guard = guards.term_of(effect.when, open);
    open = open & !effect.when;
  }
  return effects;
}

Choice shortened(Choice choice, const Guards& guards) {
  choice = trimmed(std::move(choice));
  // A guard that reads a cell tests first that there is one, and a back end may rely on that order.
  const auto keeps_form = [](const Branch& move) {
    return move.edge.phase == Phase::Idle || has_part(move.edge.guard, Term::Op::Cell);
  };
  if (std::ranges::any_of(choice, keeps_form)) return choice;
  try {
    Choice anew = rebuilt(choice, guards);
    const auto cost = [](const Choice& each) {
      return std::pair(choice_weight(each), each.size());
    };
    if (cost(anew) < cost(choice)) return anew;
  } catch (const OverBudget&) {
    return choice;
  }
  return choice;
}

void shorten_edges(Automaton& automaton, Guards& guards, Context& context) {
  const std::vector<Guard> conditions = conditions_of(automaton, guards);
  std::map<std::pair<LocationId, Phase>, Choice> choices;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const Edge& edge = automaton.edges[i];
    choices[{edge.from, edge.phase}].push_back({edge, conditions[i]});
  }
  for (auto& [place, choice] : choices) {
    const std::size_t before = choice_weight(choice);
    choice = shortened(std::move(choice), guards);
    if (choice_weight(choice) < before) context.count("choices shortened");
    std::ranges::reverse(choice);
  }
  // Each new edge takes the place of an old one of its choice.
  std::vector<Edge> edges;
  for (const Edge& old : automaton.edges) {
    Choice& choice = choices[{old.from, old.phase}];
    if (choice.empty()) continue;
    edges.push_back(std::move(choice.back().edge));
    choice.pop_back();
  }
  automaton.edges = std::move(edges);
}

}  // namespace

void minimise_automaton(Automaton& automaton, bool may_merge_into_first, Context& context) {
  try {
    Guards guards;
    Automaton result = automaton;
    for (Edge& edge : result.edges) substitute(edge.guard, being_at(edge.from));
    if (result.locations.size() > 1) {
      keep_locations(result, alike_locations(result, may_merge_into_first, guards));
    }
    for (Output& output : result.outputs) {
      if (output.value.size() == 1 || has_part(output.value, Term::Op::Cell)) continue;
      Term anew = by_location(truths_of(output, result, guards), guards);
      if (anew.size() < output.value.size()) output.value = std::move(anew);
    }
    shorten_edges(result, guards, context);
    context.count("locations merged",
                  std::ssize(automaton.locations) - std::ssize(result.locations));
    context.count("edges removed", std::ssize(automaton.edges) - std::ssize(result.edges));
    automaton = std::move(result);
  } catch (const OverBudget&) {
    context.count("automata over the budget");
  }
}

void minimise(Module& module, Context& context) {
  for (Network* network : networks_of(module)) {
    const bool may_merge_into_first = may_forget_sooner(*network);
    attempt(module.spec.graph, *network, context, [&](Context& tentative) {
      for (Automaton* automaton : automata_of(*network)) {
        // Word code knows it by its shape, and runs none of its edges.
        if (automaton->code == Code::Words && recall_of(module.spec.graph, *network, *automaton)) {
          continue;
        }
        minimise_automaton(*automaton, may_merge_into_first, tentative);
      }
    });
  }
}

}  // namespace vigil::passes
