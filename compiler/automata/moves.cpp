#include "vigil/automata/moves.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "vigil/automata/walk.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

constexpr std::size_t kMostAtoms = 10;
constexpr std::size_t kMostMoves = 4096;  // Of a byte each, they stay in the first cache.
constexpr std::size_t kMostSelects = 8;

bool joins_guards(const Term& term) {
  if (term.op == Op::Equal) return term.operands[0].sort == Sort::Flag;
  return term.op == Op::Constant || term.op == Op::At || term.op == Op::Not || term.op == Op::And ||
         term.op == Op::Or || term.op == Op::Select;
}

/// The guard with a wire in place of each atom, numbered by its position among `atoms`.
Term abstracted(const Term& guard, std::vector<Term>& atoms) {
  return rewritten(guard, [&](const Term& part) -> std::optional<Term> {
    if (joins_guards(part)) return std::nullopt;
    const auto position = std::ranges::find(atoms, part) - atoms.begin();
    if (position == std::ssize(atoms)) atoms.push_back(part);
    return Term{Op::Wire, Sort::Flag, position};
  });
}

bool holds(const Term& guard, LocationId here, std::size_t truths) {
  const auto operand = [&](std::size_t i) { return holds(guard.operands[i], here, truths); };
  switch (guard.op) {
    case Op::Wire: return (truths >> guard.value & 1) != 0;
    case Op::At: return guard == at(here);
    case Op::Not: return !operand(0);
    case Op::And: return operand(0) && operand(1);
    case Op::Or: return operand(0) || operand(1);
    case Op::Equal: return operand(0) == operand(1);
    case Op::Select: return operand(operand(0) ? 1 : 2);
    default: return guard.value != 0;
  }
}

bool assigns_register(const Action& action) {
  const auto* assign = std::get_if<Assign>(&action);
  return assign != nullptr && assign->place.op == Op::Register;
}

bool may_change(const Edge& edge, const Term& atom) {
  bool changes = has_part(atom, Op::At) || has_part(atom, Op::Size);
  for (const Action& action : edge.actions) {
    if (!assigns_register(action)) continue;
    for_each_part(atom, [&](const Term& part) {
      changes = changes || part == std::get<Assign>(action).place;
    });
  }
  return changes;
}

/// Those that need no branch go first.
void order_effects(Moves& table) {
  std::vector<std::uint32_t> order(table.effects.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<bool> branches;
  std::size_t selects = 0;
  for (const Actions& actions : table.effects) {
    const bool fits =
        std::ranges::all_of(actions, assigns_register) && selects + actions.size() <= kMostSelects;
    if (fits) selects += actions.size();
    branches.push_back(!fits);
  }
  std::ranges::sort(order, {},
                    [&](std::uint32_t i) { return std::pair<bool, int>(branches[i], i); });
  std::vector<Actions> effects;
  std::vector<std::uint32_t> renumbered(order.size());
  for (const std::uint32_t old : order) {
    renumbered[old] = static_cast<std::uint32_t>(effects.size());
    effects.push_back(std::move(table.effects[old]));
  }
  table.effects = std::move(effects);
  table.first_branching =
      static_cast<std::size_t>(std::count(branches.begin(), branches.end(), false));
  for (Move& move : table.moves) move.effect = renumbered[move.effect];
}

class Tabulator {
 public:
  Tabulator(const Automaton& automaton, bool peeks)
      : automaton_(automaton), table_{.peeks = peeks, .effects = {Actions()}} {}

  std::optional<Moves> run() && {
    const std::size_t locations = automaton_.locations.size();
    if (!find_atoms() || locations << table_.atoms.size() > kMostMoves) return std::nullopt;
    for (std::size_t i = 0; i < locations << table_.atoms.size(); ++i) {
      Move& move = table_.moves.emplace_back(Move{static_cast<LocationId>(i % locations)});
      std::vector<const Edge*> path;
      while (table_.peeks && take(Phase::Peek, i / locations, move, path)) {
        if (path.size() >= locations) return std::nullopt;
      }
      take(Phase::Take, i / locations, move, path);
      move.effect = effect_of(path);
    }
    order_effects(table_);
    return std::move(table_);
  }

 private:
  struct Choice {
    const Edge* edge;
    Term guard;
  };

  bool find_atoms() {
    for (const Edge& edge : automaton_.edges) {
      if (edge.phase != Phase::Take && (edge.phase != Phase::Peek || !table_.peeks)) continue;
      choices_[{edge.phase, edge.from}].push_back({&edge, abstracted(edge.guard, table_.atoms)});
      if (table_.atoms.size() > kMostAtoms) return false;
    }
    return std::ranges::none_of(table_.atoms, [&](const Term& atom) {
      const auto spoils = [&](const Edge& edge) {
        return table_.peeks && edge.phase == Phase::Peek && may_change(edge, atom);
      };
      return has_part(atom, Op::Cell) || std::ranges::any_of(automaton_.edges, spoils);
    });
  }

  bool take(Phase phase, std::size_t truths, Move& move, std::vector<const Edge*>& path) {
    // Branches try the locations in turn, and then the edges of the one that they find.
    if (automaton_.locations.size() > 2) move.tests += static_cast<std::uint32_t>(move.to) + 1;
    if (automaton_.locations.size() == 2) ++move.tests;
    for (const Choice& choice : choices_[{phase, move.to}]) {
      ++move.tests;
      if (!holds(choice.guard, move.to, truths)) continue;
      move.to = choice.edge->to;
      path.push_back(choice.edge);
      return true;
    }
    return false;
  }

  std::uint32_t effect_of(const std::vector<const Edge*>& path) {
    const auto [known, is_new] = effects_.try_emplace(path);
    if (!is_new) return known->second;
    Actions all;
    for (const Edge* edge : path) {
      Actions actions = edge->actions;
      for_each_term(actions, [&](Term& term) { term = located(term, edge->from); });
      all.insert(all.end(), actions.begin(), actions.end());
    }
    const auto position = std::ranges::find(table_.effects, all) - table_.effects.begin();
    if (position == std::ssize(table_.effects)) table_.effects.push_back(std::move(all));
    return known->second = static_cast<std::uint32_t>(position);
  }

  const Automaton& automaton_;
  Moves table_;
  std::map<std::pair<Phase, LocationId>, std::vector<Choice>> choices_;
  std::map<std::vector<const Edge*>, std::uint32_t> effects_;  ///< By path.
};

}  // namespace

Term located(const Term& term, LocationId here) {
  return rewritten(term, [&](const Term& part) -> std::optional<Term> {
    if (part.op != Op::At) return std::nullopt;
    return flag(part == at(here));
  });
}

std::optional<Moves> moves_of(const Automaton& automaton) {
  if (std::ranges::count(automaton.edges, Phase::Peek, &Edge::phase) > 0) {
    if (std::optional<Moves> whole = Tabulator(automaton, true).run()) return whole;
  }
  if (std::ranges::count(automaton.edges, Phase::Take, &Edge::phase) == 0) return std::nullopt;
  return Tabulator(automaton, false).run();
}

}  // namespace vigil::automata
