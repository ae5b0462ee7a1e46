#include "vigil/step/lower.h"

#include <algorithm>
#include <utility>

#include "vigil/step/lower/build.h"
#include "vigil/step/lower/edges.h"
#include "vigil/step/lower/predicates.h"
#include "vigil/step/walk.h"

namespace vigil::step {
namespace {

using automata::Phase;

/// Lowers a network's stages in order, each into all of the unit's functions.
class Stages {
 public:
  Stages(const automata::Module& module, const automata::Network& network, Program& program,
         Unit& unit)
      : unit_(unit), edges_(network, unit), predicates_(module.spec, program, unit) {}

  void lower_all(const automata::Network& network) {
    for (const automata::Stage& stage : network.stages) {
      std::visit([&](const auto& part) { lower(part); }, stage);
    }
    predicates_.remember_row();
  }

 private:
  void lower(const automata::Drive& stage) {
    if (const auto* term = std::get_if<automata::Term>(&stage.source)) {
      edges_.drive(stage.wire, edges_.lower(*term), unit_.step, unit_.step.body);
    } else {
      edges_.drive(stage.wire, predicates_.truth(std::get<logic::NodeId>(stage.source)));
    }
  }

  void lower(const automata::Automaton& automaton) {
    const Machine machine = edges_.declare(automaton);
    const auto is_idle = [](const automata::Edge& edge) { return edge.phase == Phase::Idle; };
    if (!automaton.output && std::ranges::all_of(automaton.edges, is_idle)) {
      Function helper{automaton.name};
      edges_.lower(machine, Phase::Idle, helper.body);
      invoke_always(std::move(helper));
      return;
    }
    read_row(machine, unit_.step, unit_.step.body);
    if (!finishes(automaton)) return;
    edges_.lower(machine, Phase::Idle, unit_.advance.body);
    edges_.lower(machine, Phase::Idle, unit_.finish.body);
    edges_.lower(machine, Phase::Finish, unit_.finish.body);
  }

  void lower(const automata::Replay& stage) {
    std::vector<Machine> machines;
    machines.reserve(stage.automata.size());
    for (const auto& automaton : stage.automata) machines.push_back(edges_.declare(automaton));
    const Expr real_now = edges_.lower(automata::now());
    const Expr time = edges_.lower(stage.time);

    Function helper{"replay_" + stage.automata.front().name};
    Block row;
    const auto set_time = [&](Block& block) {
      if (time != real_now) edges_.set_now(let(helper, block, "then", time));
    };
    set_time(row);
    for (const Machine& machine : machines) read_row(machine, helper, row);
    edges_.lower(stage.consume, row);
    helper.body.push_back(as_long_as(edges_.lower(stage.ready), std::move(row)));
    // Deadlines pass even while the next row's operands are not known.
    if (time != real_now && finishes(stage.automata.front())) {
      set_time(helper.body);
      for (const Machine& machine : machines) edges_.lower(machine, Phase::Idle, helper.body);
    }
    edges_.set_now(real_now);

    invoke_always(std::move(helper));
    for (const Machine& machine : machines) edges_.lower(machine, Phase::Finish, unit_.finish.body);
  }

  /// One that does not is about the past, and between rows nothing depends on it.
  static bool finishes(const automata::Automaton& automaton) {
    return std::ranges::any_of(automaton.edges,
                               [](const auto& edge) { return edge.phase == Phase::Finish; });
  }

  void read_row(const Machine& machine, Function& function, Block& block) {
    const auto& output = machine.automaton->output;
    const auto drive_output = [&](bool before_row) {
      if (!output || output->before_row != before_row) return;
      edges_.drive(output->wire, edges_.lower(output->value, machine), function, block);
    };
    edges_.lower(machine, Phase::Idle, block);
    drive_output(true);
    edges_.lower(machine, Phase::Peek, block);
    edges_.lower(machine, Phase::Take, block);
    drive_output(false);
  }

  void invoke_always(Function helper) {
    for (Function* caller : {&unit_.step, &unit_.advance, &unit_.finish}) {
      caller->body.push_back({Invoke{unit_.helpers.size()}});
    }
    unit_.helpers.push_back(std::move(helper));
  }

  Unit& unit_;
  Edges edges_;
  Predicates predicates_;
};

void refer_to_queued_rows(Unit& unit, std::size_t queue, std::size_t column) {
  Block body;
  body.push_back({Refer{cell(unit, queue, count(0), column)}});
  const Expr next = let(unit.refer, body, "next", size_of(queue));
  const Expr before = minus(next, count(1));
  const Expr is_recent = apply(Expr::Op::LessEqual, Type::Bool, leaf(Expr::Op::Row, Type::Row),
                               cell(unit, queue, before, column));
  body.push_back(as_long_as(both(is_positive(next), is_recent), {{Assign{next, before}}}));
  body.push_back(
      as_long_as(apply(Expr::Op::Less, Type::Bool, next, size_of(queue)),
                 {{Refer{cell(unit, queue, next, column)}}, {Assign{next, plus(next, count(1))}}}));
  unit.refer.body.push_back(when(is_positive(size_of(queue)), std::move(body)));
}

void refer_to_rows(Unit& unit) {
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    if (unit.variables[i].type != Type::Row) continue;
    unit.refer.body.push_back({Refer{leaf(Expr::Op::Variable, Type::Row, i)}});
  }
  for (std::size_t queue = 0; queue < unit.queues.size(); ++queue) {
    const std::vector<Local>& columns = unit.queues[queue].columns;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (columns[column].type == Type::Row) refer_to_queued_rows(unit, queue, column);
    }
  }
}

}  // namespace

Program lower(const automata::Module& module) {
  Program program;
  for (const logic::Field& field : module.spec.fields) program.fields.push_back(field.request);
  for (const automata::Network& network : module.networks) {
    Unit unit{.property = network.property,
              .step = {"step"},
              .advance = {"advance"},
              .finish = {"finish"},
              .refer = {"refer"}};
    if (network.triggers) unit.triggers = automata::index(*network.triggers);
    Stages(module, network, program, unit).lower_all(network);
    refer_to_rows(unit);
    remove_unused_locals(unit.step);
    for (Function& helper : unit.helpers) remove_unused_locals(helper);
    program.units.push_back(std::move(unit));
  }
  return program;
}

}  // namespace vigil::step
