#include "vigil/passes/automata/edit/edges.h"

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {

using namespace automata;

std::vector<Guard> conditions_of(const Automaton& automaton, Guards& guards) {
  std::map<std::pair<LocationId, Phase>, Guard> earlier;
  std::vector<Guard> conditions;
  conditions.reserve(automaton.edges.size());
  for (const Edge& edge : automaton.edges) {
    const Guard enabled = has_part(edge.guard, Term::Op::At)
                              ? guards.of(rewritten(edge.guard, being_at(edge.from)))
                              : guards.of(edge.guard);
    Guard& taken = earlier[{edge.from, edge.phase}];
    conditions.push_back(enabled & !taken);
    taken = taken | enabled;
  }
  return conditions;
}

void drop_endless_edges(Automaton& automaton) {
  std::erase_if(automaton.edges,
                [](const Edge& edge) { return edge.phase != Phase::Take && stays(edge); });
}

void keep_locations(Automaton& automaton, const std::vector<std::size_t>& stand_ins) {
  const auto is_kept = [&](std::size_t location) { return stand_ins[location] == location; };
  std::vector<std::string> names;
  std::vector<LocationId> new_ids;
  for (std::size_t i = 0; i < stand_ins.size(); ++i) {
    new_ids.push_back(static_cast<LocationId>(names.size()));
    if (is_kept(i)) names.push_back(automaton.locations[i]);
  }
  if (names.size() == stand_ins.size()) return;
  automaton.locations = std::move(names);

  const Replace renumber = [&](const Term& part) -> std::optional<Term> {
    if (part.op != Term::Op::At) return std::nullopt;
    if (!is_kept(part.value)) return flag(false);
    return automaton.locations.size() == 1 ? flag(true) : at(new_ids[part.value]);
  };
  std::erase_if(automaton.edges, [&](const Edge& edge) { return !is_kept(index(edge.from)); });
  for (Edge& edge : automaton.edges) {
    edge.from = new_ids[index(edge.from)];
    edge.to = new_ids[stand_ins[index(edge.to)]];
    substitute(edge.guard, renumber);
  }
  for (Output& output : automaton.outputs) substitute(output.value, renumber);
  drop_endless_edges(automaton);
}

Term by_location(const std::vector<Guard>& truths, const Guards& guards) {
  Term sum = flag(false);
  for (auto truth = truths.begin(); truth != truths.end(); ++truth) {
    if (truth->is(false) || std::find(truths.begin(), truth, *truth) != truth) continue;
    Term needed = flag(false);
    Term wrong = flag(false);
    for (std::size_t i = 0; i < truths.size(); ++i) {
      const Term here = at(static_cast<LocationId>(i));
      if (truths[i] == *truth) needed = std::move(needed) | here;
      if (!truth->implies(truths[i])) wrong = std::move(wrong) | here;
    }
    Term allowed = !std::move(wrong);
    const bool is_shorter = allowed.is(true) || allowed.size() < needed.size();
    sum = std::move(sum) | (std::move(is_shorter ? allowed : needed) & guards.term_of(*truth));
  }
  return sum;
}

std::size_t weight_of(const Edge& edge) {
  constexpr std::size_t kBranch = 2;
  constexpr std::size_t kAction = 3;
  // A negation costs nothing, as it only swaps a branch's targets.
  std::size_t tests = 0;
  for_each_part(edge.guard, [&](const Term& part) { tests += part.op != Term::Op::Not ? 1 : 0; });
  return kBranch + tests + kAction * edge.actions.size();
}

}  // namespace vigil::passes
