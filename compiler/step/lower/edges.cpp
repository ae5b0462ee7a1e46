#include "vigil/step/lower/edges.h"

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/automata/ranges.h"
#include "vigil/automata/verify/assume.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Sort;
using logic::index;
using TermOp = automata::Term::Op;

Type type_of(Sort sort) {
  switch (sort) {
    case Sort::Flag: return Type::Bool;
    case Sort::Count: return Type::Count;
    case Sort::Time: return Type::Time;
    case Sort::Row: return Type::Row;
  }
  return Type::Bool;
}

Expr::Op counterpart(TermOp op) {
  switch (op) {
    case TermOp::Register: return Expr::Op::Variable;
    case TermOp::Row:
    case TermOp::Reading: return Expr::Op::Row;
    case TermOp::Lower: return Expr::Op::Lower;
    case TermOp::Upper: return Expr::Op::Upper;
    case TermOp::Ends: return Expr::Op::Ends;
    case TermOp::Size: return Expr::Op::Size;
    case TermOp::Cell: return Expr::Op::Cell;
    case TermOp::Not: return Expr::Op::Not;
    case TermOp::And: return Expr::Op::And;
    case TermOp::Or: return Expr::Op::Or;
    case TermOp::Select: return Expr::Op::Select;
    case TermOp::Add: return Expr::Op::Add;
    case TermOp::Subtract: return Expr::Op::Subtract;
    case TermOp::Equal: return Expr::Op::Equal;
    case TermOp::Less: return Expr::Op::Less;
    case TermOp::LessEqual: return Expr::Op::LessEqual;
    default: return Expr::Op::Integer;
  }
}

Expr location_constant(const Machine& machine, std::size_t location) {
  return {Expr::Op::Integer, Type::Location, static_cast<std::int64_t>(location),
          static_cast<std::uint32_t>(machine.location->id)};
}

Expr is_at(const Machine& machine, std::size_t location) {
  if (!machine.location) return boolean(true);
  return equal(*machine.location, location_constant(machine, location));
}

/// An edge that does nothing matters only if it rules out a later one that does something.
bool is_needless(const automata::Edge& edge, const std::vector<automata::Edge>& all) {
  return std::all_of(&edge, all.data() + all.size(), [&](const automata::Edge& later) {
    const bool competes = later.phase == edge.phase && later.from == edge.from;
    return !competes || (later.actions.empty() && later.to == later.from);
  });
}

/// `while (q has entries and c) clear q` is `if (c) clear q`, which has one branch less to predict.
void simplify_clearing(Choose& choice) {
  if (choice.branches.size() != 1 || choice.branches[0].body.size() != 1) return;
  const auto* clear = std::get_if<Clear>(&choice.branches[0].body[0].what);
  Expr& guard = choice.branches[0].condition;
  if (clear == nullptr || guard.op != Expr::Op::And ||
      guard.operands[0] != is_positive(size_of(clear->queue)))
    return;
  guard = Expr(std::move(guard.operands[1]));
  choice.repeat = false;
}

void pack(const automata::Network& network, Unit& unit) {
  unit.packed = true;
  const auto ranges = automata::narrow_ranges(network);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (!ranges[i]) continue;
    unit.variables[i].least = ranges[i]->least;
    unit.variables[i].most = ranges[i]->most;
  }
}

}  // namespace

Edges::Edges(const automata::Network& network, Unit& unit)
    : network_(network), unit_(unit), wires_(network.wires.size()) {
  for (const automata::Register& reg : network.registers) {
    add_variable(
        unit,
        {.name = reg.name, .type = type_of(reg.sort), .initial = reg.initial, .role = reg.role});
  }
  if (network.packed) pack(network, unit);
  for (const automata::Queue& queue : network.queues) {
    Queue& lowered =
        unit.queues.emplace_back(Queue{queue.name, {}, queue.extent, queue.run_length});
    for (const automata::Column& column : queue.columns) {
      lowered.columns.push_back({column.name, type_of(column.sort)});
    }
    if (queue.run_length) lowered.columns.push_back({"copies", Type::Count});
  }
}

Machine Edges::declare(const automata::Automaton& automaton) {
  if (automaton.locations.size() == 1) return {&automaton};
  return {&automaton,
          add_variable(unit_, {automaton.name, Type::Location, 0, automaton.locations})};
}

void Edges::drive(automata::WireId wire, Expr value, Function& function, Block& block) {
  wires_[index(wire)] = let(function, block, network_.wires[index(wire)].name, std::move(value));
}

Expr Edges::lower(const automata::Term& term, const Machine& machine) const {
  if (term.op == TermOp::Wire) return wires_[term.value];
  if (term.op == TermOp::Now) return now_;
  if (term.op == TermOp::At) return is_at(machine, term.value);
  Expr result{counterpart(term.op), type_of(term.sort), term.value, term.column};
  for (const automata::Term& operand : term.operands) {
    result.operands.push_back(lower(operand, machine));
  }
  return result;
}

void Edges::lower(const automata::Actions& actions, Block& block,
                  const automata::Term& guard) const {
  std::vector<automata::QueueId> drained;
  for (const automata::Action& action : actions) {
    if (const auto* assign = std::get_if<automata::Assign>(&action)) {
      if (assign->place == assign->value) continue;
      block.push_back({Assign{lower(assign->place), lower(assign->value)}});
    } else if (const auto* push = std::get_if<automata::Push>(&action)) {
      lower(*push, block);
    } else if (const auto* pop = std::get_if<automata::Pop>(&action)) {
      // To pop an empty queue does nothing.
      const bool has_one =
          std::ranges::count(drained, pop->queue) == 0 && needs_entries(guard, pop->queue);
      Block body;
      lower(*pop, has_one ? block : body);
      if (!has_one) block.push_back(when(is_positive(size_of(index(pop->queue))), std::move(body)));
      drained.push_back(pop->queue);
    } else if (const auto* clear = std::get_if<automata::Clear>(&action)) {
      block.push_back({Clear{index(clear->queue)}});
      drained.push_back(clear->queue);
    } else {
      lower(std::get<automata::Violate>(action), block);
    }
  }
}

void Edges::lower(const automata::Violate& action, Block& block) const {
  Violate violate{lower(action.row), lower(action.time), lower(action.copies), action.cause};
  for (const automata::Term& clue : action.clues) violate.clues.push_back(lower(clue));
  const bool by_this_row = action.cause == Cause::Row || action.cause == Cause::Interrupted ||
                           action.cause == Cause::Occurred;
  if (by_this_row) violate.readings = readings_;
  if (memos_ != nullptr && action.cause != Cause::Row) {
    violate.own_readings = memos_->recall(violate.row, block);
  }
  block.push_back({std::move(violate)});
}

void Edges::lower(const automata::Push& action, Block& block) const {
  const std::size_t queue = index(action.queue);
  Push push{queue};
  for (const automata::Term& term : action.cells) push.cells.push_back(lower(term));
  if (!network_.queues[queue].run_length) {
    block.push_back({std::move(push)});
    return;
  }
  const Expr last = minus(size_of(queue), count(1));
  Expr repeats = is_positive(size_of(queue));
  for (std::size_t column = 0; column < push.cells.size(); ++column) {
    repeats = both(std::move(repeats), equal(cell(unit_, queue, last, column), push.cells[column]));
  }
  const Expr copies = cell(unit_, queue, last, push.cells.size());
  push.cells.push_back(lower(action.copies));
  block.push_back({Choose{{{repeats, {{Assign{copies, plus(copies, push.cells.back())}}}},
                           {boolean(true), {{push}}}}}});
}

void Edges::lower(const automata::Pop& action, Block& block) const {
  const std::size_t queue = index(action.queue);
  if (!network_.queues[queue].run_length) {
    block.push_back({Pop{queue, action.newest}});
    return;
  }
  const Expr copies = cell(unit_, queue, count(0), network_.queues[queue].columns.size());
  block.push_back({Assign{copies, minus(copies, count(1))}});
  block.push_back(when(at_most(copies, count(0)), {{Pop{queue}}}));
}

void Edges::lower(const Machine& machine, automata::Phase phase, Block& block) const {
  const auto& edges = machine.automaton->edges;
  // One test of the location then passes over all of its edges.
  const bool is_nested = phase == automata::Phase::Take && machine.automaton->locations.size() > 2;
  std::map<automata::LocationId, Choose> by_location;
  Choose choice;
  for (const automata::Edge& edge : edges) {
    if (edge.phase != phase || is_needless(edge, edges)) continue;
    Branch branch{lower(edge.guard, machine)};
    if (!is_nested) branch.condition = both(is_at(machine, index(edge.from)), branch.condition);
    lower(edge.actions, branch.body, edge.guard);
    if (edge.to != edge.from) {
      branch.body.push_back(
          {Assign{*machine.location, location_constant(machine, index(edge.to))}});
    }
    (is_nested ? by_location[edge.from] : choice).branches.push_back(std::move(branch));
    const auto follows = [&](const automata::Edge& next) {
      return next.phase == phase && next.from == edge.to;
    };
    if (phase != automata::Phase::Take && std::ranges::any_of(edges, follows)) choice.repeat = true;
  }
  simplify_clearing(choice);
  for (auto& [location, moves] : by_location) {
    choice.branches.push_back({is_at(machine, index(location)), {{std::move(moves)}}});
  }
  if (!choice.branches.empty()) block.push_back({std::move(choice)});
}

}  // namespace vigil::step
