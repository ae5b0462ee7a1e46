#include "vigil/validate/interpreter.h"

#include <algorithm>
#include <span>
#include <utility>

#include "vigil/automata/walk.h"

namespace vigil::validate {
namespace {

using automata::Automaton;
using automata::index;
using automata::Phase;
using automata::Sort;
using automata::Term;
using Op = Term::Op;

constexpr int kMostMoves = 1'000'000;

State::Part start_of(const automata::Network& network) {
  State::Part part;
  part.locations.resize(automata_of(network).size());
  for (const automata::Register& reg : network.registers) part.registers.push_back({reg.initial});
  part.queues.resize(network.queues.size());
  return part;
}

Number number_of(bool truth) { return {truth ? 1 : 0}; }

/// One event, in one network.
class Run {
 public:
  Run(const logic::Graph& graph, const automata::Network& network, const Event& event,
      State::Part& state, World& world, std::vector<bool> imports)
      : wires(network.wires.size()),
        graph_(graph),
        network_(network),
        event_(event),
        state_(state),
        world_(world),
        imports_(std::move(imports)),
        now_(event.now) {
    for (const automata::Stage& stage : network.stages) {
      std::visit([&](const auto& part) { run(part); }, stage);
    }
  }

  std::vector<bool> wires;
  std::vector<Violation> violations;

 private:
  void run(const automata::Drive& stage) {
    if (event_.kind != Event::Kind::Row) return;
    if (const auto* term = std::get_if<Term>(&stage.source)) {
      wires[index(stage.wire)] = holds(*term);
    } else if (const auto* other = std::get_if<automata::Import>(&stage.source)) {
      wires[index(stage.wire)] = imports_[index(other->wire)];
    } else {
      const auto* predicate = std::get_if<logic::NodeId>(&stage.source);
      wires[index(stage.wire)] = predicate != nullptr && holds(*predicate);
    }
  }

  void run(const automata::Feed& stage) {
    if (event_.kind == Event::Kind::Row) world_.feed(stage.formula, holds(stage.truth));
  }

  void run(const Automaton& automaton) {
    at_ = &state_.locations[automata_run_++];
    event_.kind == Event::Kind::Row ? read_row(automaton) : settle(automaton, Phase::Idle);
    if (event_.kind == Event::Kind::End) settle(automaton, Phase::Finish);
  }

  void run(const automata::Replay& stage) {
    const auto each = [&](const auto& visit) {
      for (std::size_t i = 0; i < stage.automata.size(); ++i) {
        at_ = &state_.locations[automata_run_ + i];
        visit(stage.automata[i]);
      }
    };
    for (;; count_move()) {
      now_ = event_.now;
      const bool ready = holds(stage.ready);
      if (holds(stage.behind)) now_ = value(stage.time);
      if (!ready) break;
      each([&](const Automaton& automaton) { read_row(automaton); });
      perform(stage.consume);
    }
    each([&](const Automaton& automaton) { settle(automaton, Phase::Idle); });
    now_ = event_.now;
    if (event_.kind == Event::Kind::End) {
      each([&](const Automaton& automaton) { settle(automaton, Phase::Finish); });
    }
    automata_run_ += stage.automata.size();
  }

  void read_row(const Automaton& automaton) {
    const auto drive = [&](bool before_row) {
      for (const automata::Output& output : automaton.outputs) {
        if (output.before_row == before_row) wires[index(output.wire)] = holds(output.value);
      }
    };
    settle(automaton, Phase::Idle);
    drive(true);
    settle(automaton, Phase::Peek);
    move(automaton, Phase::Take);
    drive(false);
  }

  void settle(const Automaton& automaton, Phase phase) {
    while (move(automaton, phase)) count_move();
  }

  bool move(const Automaton& automaton, Phase phase) {
    for (const automata::Edge& edge : automaton.edges) {
      if (edge.phase != phase || edge.from != *at_ || !holds(edge.guard)) continue;
      perform(edge.actions);
      *at_ = edge.to;
      return true;
    }
    return false;
  }

  void count_move() {
    if (++moves_ > kMostMoves) throw Undecided("a phase that may not end");
  }

  void perform(const automata::Actions& actions) {
    for (const automata::Action& action : actions) {
      std::visit([&](const auto& one) { perform(one); }, action);
    }
  }
  void perform(const automata::Assign& action) {
    Number* place =
        action.place.op == Op::Cell ? cell(action.place) : &state_.registers[action.place.value];
    if (place == nullptr) throw Undecided("an entry that may not be there");
    *place = value(action.value);
  }
  void perform(const automata::Push& action) {
    State::Entry entry{{}, value(action.copies)};
    for (const Term& term : action.cells) entry.cells.push_back(value(term));
    std::vector<State::Entry>& queue = state_.queues[index(action.queue)];
    if (network_.queues[index(action.queue)].run_length && !queue.empty() &&
        queue.back().cells == entry.cells) {
      queue.back().copies.add(entry.copies, 1);
    } else {
      queue.push_back(std::move(entry));
    }
  }
  void perform(const automata::Pop& action) {
    std::vector<State::Entry>& queue = state_.queues[index(action.queue)];
    if (queue.empty()) throw Undecided("an entry that may not be there");
    const auto entry = action.newest ? queue.end() - 1 : queue.begin();
    if (!world_.is_positive(entry->copies.add({1}, -1), Sort::Count)) queue.erase(entry);
  }
  void perform(const automata::Clear& action) { state_.queues[index(action.queue)].clear(); }
  void perform(const automata::Violate& action) {
    violations.push_back({value(action.row), value(action.time), value(action.copies)});
  }

  /// Null if there is none.
  Number* cell(const Term& term) {
    const Number position = value(term.operands[0]);
    if (!position.is_constant()) throw Undecided("a queue");
    std::vector<State::Entry>& queue = state_.queues[term.value];
    if (position.constant < 0 || position.constant >= std::ssize(queue)) return nullptr;
    return &queue[static_cast<std::size_t>(position.constant)].cells[term.column];
  }

  bool holds(logic::NodeId id) {
    const logic::Node& node = graph_[id];
    switch (node.op) {
      case logic::Op::Literal: return std::get<bool>(std::get<logic::Literal>(node.detail));
      case logic::Op::Not: return !holds(node.operands[0]);
      case logic::Op::And: return holds(node.operands[0]) && holds(node.operands[1]);
      case logic::Op::Or: return holds(node.operands[0]) || holds(node.operands[1]);
      case logic::Op::Iff:
        return holds(node.operands[0]) ? holds(node.operands[1]) : !holds(node.operands[1]);
      default: return world_.holds(id);
    }
  }

  bool holds(const Term& term) { return value(term).constant != 0; }

  bool compare(const Term& term) {
    const Number a = value(term.operands[0]);
    const Number b = value(term.operands[1]);
    const Sort sort = term.operands[0].sort;
    if (term.op == Op::Less) return world_.is_positive(b - a, sort);
    if (world_.is_positive(a - b, sort)) return false;
    return term.op == Op::LessEqual || !world_.is_positive(b - a, sort);
  }

  Number value(const Term& term) {
    const std::span<const Term> operands = term.operands;
    switch (term.op) {
      case Op::Constant: return {term.value};
      case Op::Wire: return number_of(wires[term.value]);
      case Op::Register: return state_.registers[term.value];
      case Op::At: return number_of(std::cmp_equal(index(*at_), term.value));
      case Op::Now: return now_;
      case Op::Row:
      case Op::Reading: return event_.row;
      case Op::Lower:
      case Op::Upper:
        return world_.bound(static_cast<logic::IntervalId>(term.value), term.op == Op::Upper);
      case Op::Ends: return number_of(static_cast<Ending>(term.value) == event_.ending);
      case Op::Size: return {std::ssize(state_.queues[term.value])};
      case Op::Cell: {
        const Number* found = cell(term);
        return found != nullptr ? *found : world_.anything(term.sort);
      }
      case Op::Not: return number_of(!holds(operands[0]));
      case Op::And: return number_of(holds(operands[0]) && holds(operands[1]));
      case Op::Or: return number_of(holds(operands[0]) || holds(operands[1]));
      case Op::Select: return value(operands[holds(operands[0]) ? 1 : 2]);
      case Op::Add:
      case Op::Subtract: {
        Number sum = value(operands[0]);
        sum.add(value(operands[1]), term.op == Op::Add ? 1 : -1);
        return term.sort == Sort::Flag ? throw Undecided("arithmetic on flags") : sum;
      }
      case Op::Equal:
      case Op::Less:
      case Op::LessEqual: return number_of(compare(term));
    }
    return {};
  }

  const logic::Graph& graph_;
  const automata::Network& network_;
  const Event& event_;
  State::Part& state_;
  World& world_;
  std::vector<bool> imports_;
  Number now_;
  automata::LocationId* at_ = nullptr;  ///< Of the automaton that is running.
  std::size_t automata_run_ = 0;
  int moves_ = 0;
};

}  // namespace

State::State(const Cone& cone) : common(start_of(cone.common)), own(start_of(cone.own)) {}

std::vector<Violation> interpret(const logic::Graph& graph, const Cone& cone, const Event& event,
                                 State& state, World& world) {
  std::vector<bool> imports = Run(graph, cone.common, event, state.common, world, {}).wires;
  return Run(graph, cone.own, event, state.own, world, std::move(imports)).violations;
}

Number triggers_of(const Cone& cone, const State& state) {
  return cone.own.triggers ? state.own.registers[index(*cone.own.triggers)] : Number();
}

}  // namespace vigil::validate
