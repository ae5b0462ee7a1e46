#include "vigil/step/lower.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "vigil/automata/deadlines.h"
#include "vigil/automata/history.h"
#include "vigil/logic/print.h"
#include "vigil/step/annex.h"
#include "vigil/step/claims/inquiry.h"
#include "vigil/step/lower/build.h"
#include "vigil/step/lower/edges.h"
#include "vigil/step/lower/exports.h"
#include "vigil/step/lower/keys.h"
#include "vigil/step/lower/names.h"
#include "vigil/step/lower/predicates.h"
#include "vigil/step/lower/row.h"
#include "vigil/step/lower/silence.h"
#include "vigil/step/walk.h"
#include "vigil/step/words/words.h"

namespace vigil::step {
namespace {

using automata::Phase;

/// Lowers a network's stages in order, each into all of the unit's functions.
class Stages {
 public:
  Stages(const automata::Module& module, const automata::Network& network, Program& program,
         Unit& unit, const Exports& exports)
      : spec_(module.spec),
        network_(network),
        exports_(exports),
        program_(program),
        unit_(unit),
        edges_(network, unit),
        predicates_(module.spec, program, unit),
        silence_(network) {}

  Exports lower_common(const automata::Module& module, Annex& annex) {
    for (const automata::Stage& stage : network_.stages) {
      std::visit([&](const auto& part) { lower(part); }, stage);
    }
    Exports exports = export_all(module, edges_, predicates_, program_, unit_);
    predicates_.remember_row();
    remove_unused_locals(unit_.step);
    annex.names = names("common");
    add_words(exports, true);
    // It reports nothing, so it need only be right on rows.
    unit_.advance.body.clear();
    unit_.finish.body.clear();
    return exports;
  }

  Annex lower_all() {
    if (!network_.per_key) predicates_.take(exports_.windows);
    if (network_.memo) edges_.set_memos(memos_.emplace(unit_, network_.memo->is_kept));
    for (std::size_t i = 0; i < network_.stages.size(); ++i) {
      silence_.enter(i);
      std::visit([&](const auto& part) { lower(part); }, network_.stages[i]);
    }
    if (memos_) {
      Statement note = memos_->note(edges_.lower(network_.memo->triggered), readings());
      unit_.step.body.push_back(std::move(note));
    }
    Annex annex;
    if (network_.inquiry) {
      annex.deadline = lower_inquiry(spec_, *network_.inquiry, predicates_, unit_);
    }
    predicates_.remember_row();
    if (network_.per_key) add_keys(*network_.per_key);
    if (!network_.inquiry) annex.deadline = std::move(silence_).deadline();
    annex.names = names("monitor " + logic::as_title(spec_.properties[network_.property].name));
    if (!network_.per_key) add_words(exports_, false);
    return annex;
  }

  [[nodiscard]] bool looks_back() const { return remembers_ || predicates_.looks_back(); }

 private:
  /// Comes before `add_words`, whose variables are not saved.
  [[nodiscard]] Names names(std::string title) const {
    return names_of(std::move(title), spec_, network_, predicates_.origins(), unit_);
  }

  void add_keys(const automata::PerKey& per) {
    predicates_.windows().let_time_pass(unit_.advance.body, alarms_);
    const std::optional<Expr> end =
        make_per_key(unit_, edges_.lower(per.completes), per.idle, std::move(alarms_));
    if (end) silence_.add_end(unit_, *end);
  }

  void add_words(const Exports& exports, bool is_common) {
    unit_.words = lower_words(spec_, network_,
                              {edges_, predicates_, machines_, replays_, unit_, exports, is_common},
                              program_);
  }

  void lower(const automata::Feed& stage) {
    predicates_.feed(stage.formula,
                     let(unit_.step, unit_.step.body, "counts", edges_.lower(stage.truth)));
  }

  void lower(const automata::Drive& stage) {
    if (const auto* term = std::get_if<automata::Term>(&stage.source)) {
      edges_.drive(stage.wire, edges_.lower(*term), unit_.step, unit_.step.body);
    } else if (const auto* from = std::get_if<automata::Import>(&stage.source)) {
      const Expr& flag = exports_.wires.at(from->wire);
      edges_.drive(stage.wire, let(unit_.step, unit_.step.body, program_.shared[flag.id], flag));
    } else if (std::holds_alternative<automata::Foresight>(stage.source)) {
      edges_.drive(stage.wire, boolean(false));
    } else {
      edges_.drive(stage.wire, predicates_.truth(std::get<logic::NodeId>(stage.source)));
    }
  }

  void lower(const automata::Automaton& automaton) {
    const Machine machine = machines_.emplace_back(edges_.declare(automaton));
    const auto is_idle = [](const automata::Edge& edge) { return edge.phase == Phase::Idle; };
    if (automaton.outputs.empty() && std::ranges::all_of(automaton.edges, is_idle)) {
      Function helper{automaton.name};
      edges_.lower(machine, Phase::Idle, helper.body);
      invoke_always(std::move(helper));
      add_alarms(machine, boolean(true));
      return;
    }
    if (violates(automaton)) edges_.set_readings(readings());
    read_row(machine, unit_.step, unit_.step.body);
    edges_.set_readings({});
    if (needs_time(automaton)) {
      edges_.lower(machine, Phase::Idle, unit_.advance.body);
      add_alarms(machine, boolean(true));
    }
    if (!finishes(automaton)) return;
    edges_.lower(machine, Phase::Idle, unit_.finish.body);
    edges_.lower(machine, Phase::Finish, unit_.finish.body);
  }

  void lower(const automata::Replay& stage) {
    std::vector<Machine> machines;
    machines.reserve(stage.automata.size());
    for (const auto& automaton : stage.automata) machines.push_back(edges_.declare(automaton));
    const Expr real_now = edges_.lower(automata::now());
    const Expr time = edges_.lower(select(stage.behind, stage.time, automata::now()));

    Function helper{"replay_" + stage.automata.front().name};
    Block row;
    const auto set_time = [&](Block& block) {
      if (time != real_now) edges_.set_now(let(helper, block, "then", time));
    };
    set_time(row);
    for (const Machine& machine : machines) read_row(machine, helper, row);
    edges_.lower(stage.consume, row, stage.ready);
    helper.body.push_back(as_long_as(edges_.lower(stage.ready), std::move(row)));
    const auto is_timed = [&](const automata::Automaton& each) { return needs_time(each); };
    // Deadlines pass even while the next row's operands are not known.
    if (time != real_now && std::ranges::any_of(stage.automata, is_timed)) {
      set_time(helper.body);
      for (const Machine& machine : machines) {
        edges_.lower(machine, Phase::Idle, helper.body);
        add_alarms(machine, negation(edges_.lower(stage.behind)));
      }
    }
    edges_.set_now(real_now);

    silence_.add_ready(edges_.lower(stage.ready));
    replays_.emplace(&stage, unit_.helpers.size());
    invoke_always(std::move(helper));
    machines_.insert(machines_.end(), machines.begin(), machines.end());
    for (const Machine& machine : machines) edges_.lower(machine, Phase::Finish, unit_.finish.body);
  }

  /// An automaton about the past matters between rows only in that it keeps a key alive.
  [[nodiscard]] bool needs_time(const automata::Automaton& automaton) const {
    return network_.per_key || finishes(automaton);
  }

  static bool violates(const automata::Automaton& automaton) {
    return std::ranges::any_of(automaton.edges, [](const automata::Edge& edge) {
      return std::ranges::any_of(edge.actions, [](const automata::Action& action) {
        return std::holds_alternative<automata::Violate>(action);
      });
    });
  }

  std::vector<Expr> readings() {
    std::vector<Expr> values;
    values.reserve(network_.readings.size());
    for (const logic::NodeId id : network_.readings) values.push_back(boxed(predicates_.lower(id)));
    return values;
  }

  void add_alarms(const Machine& machine, const Expr& follows_clock) {
    silence_.add(edges_, machine, follows_clock);
    if (!network_.per_key) return;
    for (const automata::Deadline& deadline : deadlines_of(*machine.automaton)) {
      alarms_.push_back(alarm(both(follows_clock, edges_.lower(deadline.armed, machine)),
                              edges_.lower(deadline.since), edges_.lower(deadline.age),
                              deadline.passed));
    }
  }

  /// Whether it does more between rows than to forget.
  static bool finishes(const automata::Automaton& automaton) {
    const auto forgets = [](const automata::Action& action) {
      return std::holds_alternative<automata::Pop>(action) ||
             std::holds_alternative<automata::Clear>(action);
    };
    return std::ranges::any_of(automaton.edges, [&](const automata::Edge& edge) {
      return edge.phase == Phase::Finish ||
             (edge.phase == Phase::Idle && !std::ranges::all_of(edge.actions, forgets));
    });
  }

  void read_row(const Machine& machine, Function& function, Block& block) {
    remembers_ = remembers_ || remembers_rows(*machine.automaton);
    lower_row(machine, edges_, unit_, function, block);
  }

  void invoke_always(Function helper) {
    for (Function* caller : {&unit_.step, &unit_.advance, &unit_.finish}) {
      caller->body.push_back({Invoke{unit_.helpers.size()}});
    }
    unit_.helpers.push_back(std::move(helper));
  }

  const logic::Spec& spec_;
  const automata::Network& network_;
  const Exports& exports_;
  Program& program_;
  Unit& unit_;
  Edges edges_;
  Predicates predicates_;
  Silence silence_;
  std::vector<Machine> machines_;
  std::map<const automata::Replay*, std::size_t> replays_;
  std::optional<Memos> memos_;
  std::vector<Expr> alarms_;
  bool remembers_ = false;
};

void refer_to_queued_rows(Unit& unit, std::size_t queue, std::size_t column) {
  Block body;
  body.push_back({Refer{cell(unit, queue, count(0), column)}});
  const Expr next = let(unit.refer, body, "next", size_of(queue));
  const Expr before = minus(next, count(1));
  const Expr is_recent = at_most(leaf(Expr::Op::Row, Type::Row), cell(unit, queue, before, column));
  body.push_back(as_long_as(both(is_positive(next), is_recent), {{Assign{next, before}}}));
  body.push_back(
      as_long_as(is_less(next, size_of(queue)),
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
  std::vector<Annex> annexes;
  return lower(module, annexes);
}

Program lower(const automata::Module& module, std::vector<Annex>& annexes) {
  annexes.clear();
  Annex of_common;
  Program program;
  program.functions = module.spec.functions;
  for (const logic::Field& field : module.spec.fields) program.fields.push_back(field.request);
  Exports exports;
  if (module.common) {
    Unit unit{.step = {"step"}, .advance = {"advance"}, .finish = {"finish"}, .refer = {"refer"}};
    exports =
        Stages(module, *module.common, program, unit, exports).lower_common(module, of_common);
    program.common = std::move(unit);
  }
  std::vector<std::size_t> groups(module.networks.size());  // By property.
  for (const automata::Network& network : module.networks) {
    Unit unit{.property = network.property,
              .step = {"step"},
              .advance = {"advance"},
              .finish = {"finish"},
              .refer = {"refer"}};
    if (network.triggers) unit.triggers = automata::index(*network.triggers);
    Stages stages(module, network, program, unit, exports);
    annexes.push_back(stages.lower_all());
    if (network.per_key) {
      const std::optional<std::size_t> owner = network.per_key->table_of;
      groups[network.property] = owner ? groups[*owner] : program.groups.size();
      if (!owner) program.groups.emplace_back();
      Group& group = program.groups[groups[network.property]];
      group.units.push_back(network.property);
      group.is_forgetful = group.is_forgetful && !stages.looks_back();
    }
    refer_to_rows(unit);
    for (Function* entry : {&unit.step, &unit.finish}) remove_unused_locals(*entry);
    for (Function& helper : unit.helpers) remove_unused_locals(helper);
    program.units.push_back(std::move(unit));
  }
  add_lookups(module, exports, program, annexes);
  if (module.common) annexes.push_back(std::move(of_common));
  return program;
}

}  // namespace vigil::step
