#include "vigil/step/lower/tables.h"

#include <utility>

#include "vigil/automata/moves.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Move;
using automata::Moves;

/// The location is added last, since it alone waits for the row before.
Expr position_of(const Machine& machine, const Moves& table, const Edges& edges) {
  Expr position = count(0);
  std::int64_t weight = std::ssize(machine.automaton->locations);
  const auto add = [&](Expr part) {
    position = position == count(0) ? std::move(part) : plus(std::move(position), std::move(part));
  };
  for (const automata::Term& atom : table.atoms) {
    add(pick(edges.lower(atom, machine), count(weight), count(0)));
    weight *= 2;
  }
  if (machine.location) add(*machine.location);
  return position;
}

template <class Part>
Expr look_up(Unit& unit, std::string name, const Moves& table, Part Move::* part, Expr position) {
  Array& array = unit.arrays.emplace_back(Array{std::move(name)});
  for (const Move& move : table.moves)
    array.items.push_back(static_cast<std::uint32_t>(move.*part));
  Expr item = apply(Expr::Op::Lookup, Type::Count, std::move(position));
  item.id = std::ssize(unit.arrays) - 1;
  return item;
}

void add_effects(const Moves& table, const Expr& effect, const Edges& edges, Block& block) {
  Choose choice;
  for (std::size_t i = 1; i < table.effects.size(); ++i) {
    Branch branch{equal(effect, count(static_cast<std::int64_t>(i)))};
    edges.lower(table.effects[i], branch.body);
    if (i >= table.first_branching) {
      choice.branches.push_back(std::move(branch));
      continue;
    }
    for (const Statement& statement : branch.body) {
      const auto& [place, value] = std::get<Assign>(statement.what);
      block.push_back({Assign{place, pick(branch.condition, value, place)}});
    }
  }
  if (choice.branches.size() > 1) {
    const Expr first = count(static_cast<std::int64_t>(table.first_branching));
    choice.branches.back().condition = boolean(true);
    block.push_back(when(at_most(first, effect), {{std::move(choice)}}));
  } else if (!choice.branches.empty()) {
    block.push_back({std::move(choice)});
  }
}

}  // namespace

bool lower_as_table(const Machine& machine, const Edges& edges, Unit& unit, Function& function,
                    Block& block) {
  const automata::Automaton& automaton = *machine.automaton;
  if (automaton.code != automata::Code::Table) return false;
  const std::optional<Moves> table = automata::moves_of(automaton);
  if (!table) return false;
  if (!table->peeks) edges.lower(machine, automata::Phase::Peek, block);

  const std::string& name = automaton.name;
  // With no atom the location is the position, and a local keeps its value as a Count.
  Expr position = position_of(machine, *table, edges);
  if (position.type == Type::Location) position = plus(count(0), std::move(position));
  const Expr move = let(function, block, name + " move", std::move(position));
  if (machine.location) {
    Expr next = look_up(unit, name + " next", *table, &Move::to, move);
    next.type = Type::Location;
    next.column = static_cast<std::uint32_t>(machine.location->id);
    block.push_back({Assign{*machine.location, std::move(next)}});
  }
  if (table->effects.size() > 1) {
    Expr effect = look_up(unit, name + " effects", *table, &Move::effect, move);
    add_effects(*table, let(function, block, name + " effect", std::move(effect)), edges, block);
  }
  return true;
}

}  // namespace vigil::step
