#include "vigil/step/lower/keys.h"

#include <utility>

#include "vigil/step/lower/build.h"
#include "vigil/step/lower/names.h"
#include "vigil/step/lower/predicates.h"
#include "vigil/step/lower/stirring.h"
#include "vigil/step/walk.h"
#include "vigil/step/words/masks.h"

namespace vigil::step {
namespace {

using Op = Expr::Op;
using automata::Role;

Expr is_initial(const Variable& variable, std::size_t id) {
  if (variable.type == Type::Value || variable.type == Type::Kept) {
    return negation(call(Builtin::Has, Type::Bool, {leaf(Expr::Op::Variable, Type::Value, id)}));
  }
  const Expr value = leaf(Expr::Op::Variable, variable.type, id);
  if (variable.type == Type::Bool) return variable.initial != 0 ? value : negation(value);
  Expr initial = integer(variable.type, variable.initial);
  initial.column = static_cast<std::uint32_t>(variable.type == Type::Choice ? variable.field : id);
  return equal(value, std::move(initial));
}

Expr is_fresh(const Unit& unit) {
  Expr fresh = boolean(true);
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    if (unit.queues[i].role != Role::State) continue;
    fresh = both(std::move(fresh), negation(is_positive(size_of(i))));
  }
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    if (unit.variables[i].role != Role::State) continue;
    fresh = both(std::move(fresh), is_initial(unit.variables[i], i));
  }
  return fresh;
}

Expr earliest(std::vector<Expr> alarms) {
  if (alarms.empty()) return integer(Type::Time, kNever);
  Expr time = std::move(alarms[0]);
  for (std::size_t i = 1; i < alarms.size(); ++i) {
    time = earlier(std::move(time), std::move(alarms[i]));
  }
  return time;
}

/// Returns when it does so.
Expr end_when_idle(Unit& unit, logic::IntervalId idle) {
  // A key that is otherwise fresh has nothing to finish.
  const Expr last =
      add_variable(unit, {.name = "last_seen", .type = Type::Time, .role = Role::Scratch});
  unit.step.body.push_back({Assign{last, now()}});
  const Expr end = apply(Expr::Op::Add, Type::Time, last, upper_bound(idle));
  Choose choice{{{is_less(upper_bound(idle), age_of(last)), {{EndKey{end, Cause::KeyIdle}}}}}};
  if (!unit.advance.body.empty()) {
    choice.branches.push_back({boolean(true), std::move(unit.advance.body)});
  }
  unit.advance.body = {{std::move(choice)}};
  return alarm(boolean(true), last, upper_bound(idle), true);
}

/// A key that is dropped takes its clues with it. Where another unit keeps the key, they must go
/// all the same, or a report would depend on which properties share a table.
void forget_clues_when_fresh(Unit& unit) {
  Block forget;
  bool has_clues = false;
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    const Variable& variable = unit.variables[i];
    const bool is_row = variable.type == Type::Row;
    if (variable.role != Role::Scratch || (!is_row && variable.type != Type::Bool)) continue;
    has_clues = has_clues || is_row;
    forget.push_back({Assign{leaf(Expr::Op::Variable, variable.type, i),
                             integer(variable.type, variable.initial)}});
  }
  if (!has_clues) return;
  unit.step.body.insert(unit.step.body.begin(), when(unit.rest->is_fresh, std::move(forget)));
}

Visit visit_for(const logic::Spec& spec, const automata::PerKey& per, Predicates& predicates) {
  Visit visit{boolean(true)};
  if (per.joins) visit = {predicates.truth(*per.joins), {}, true};
  for (const logic::NodeId id : per.parts) {
    Operand part = predicates.lower(id);
    if (per.joins) {
      visit.parts.push_back({boxed(part), false});
      continue;
    }
    visit.has_key = both(std::move(visit.has_key), presence(part));
    part.present = boolean(true);
    // A host may put anything in a list, whatever its items are taken for.
    const logic::Op op = spec.graph[id].op;
    const bool is_sure =
        op == logic::Op::Field || op == logic::Op::Lower || op == logic::Op::Extract;
    visit.parts.push_back({boxed(part), is_sure && spec.graph[id].kind == logic::Kind::Text});
  }
  return visit;
}

/// Works out the keys of just those rows of a word that stir the group.
std::optional<Function> words_of_lookup(const logic::Spec& spec, const automata::PerKey& per,
                                        const Stirring& stirring, const Predicates& predicates,
                                        Program& program) {
  Function function{"words"};
  std::optional<Expr> stirs = stirring.on_word(program, function);
  if (!stirs) return std::nullopt;
  const Expr left = let(function, function.body, "left",
                        mask_of(Op::And, std::move(*stirs), mask_of(Op::Below, rows_in_word())));
  Block row{
      move_to(apply(Op::FirstBit, Type::Count, left)),
      {Assign{left, mask_of(Op::And, left, mask_of(Op::Add, left, integer(Type::Mask, -1)))}}};
  Predicates on_row = predicates.nested(function, row, {}, this_row());
  Visit visit = visit_for(spec, per, on_row);
  row.push_back({std::move(visit)});
  function.body.push_back(as_long_as(negation(equal(left, no_rows())), std::move(row)));
  remove_unused_locals(function);
  return function;
}

}  // namespace

std::optional<Expr> make_per_key(Unit& unit, const Expr& completes,
                                 std::optional<logic::IntervalId> idle, std::vector<Expr> alarms) {
  std::optional<Expr> end;
  if (idle) end = alarms.emplace_back(end_when_idle(unit, *idle));
  if (completes != boolean(false)) {
    unit.step.body.push_back(when(completes, {{EndKey{now(), Cause::KeyClosed}}}));
  }
  unit.rest = {is_fresh(unit), earliest(std::move(alarms))};
  return end;
}

void add_lookups(const automata::Module& module, const Exports& exports, Program& program,
                 std::vector<Annex>& annexes) {
  if (program.groups.empty()) return;
  const std::vector<logic::Traits> traits = logic::traits_of(module.spec);
  for (Group& group : program.groups) {
    for (const std::size_t member : group.units) {
      if (group.units.size() > 1) forget_clues_when_fresh(program.units[member]);
    }
    Unit& unit = group.lookup;
    unit = {.property = group.units[0],
            .step = {"step"},
            .advance = {"advance"},
            .finish = {"finish"},
            .refer = {"refer"}};
    Predicates predicates(module.spec, program, unit);
    const automata::PerKey& per = *module.networks[unit.property].per_key;
    Visit visit = visit_for(module.spec, per, predicates);
    // A key that has state, or that can fail, must be worked out on every row.
    const bool is_plain = !predicates.looks_back() && unit.tools.empty();
    const Stirring stirring(module, traits, exports, group.units);
    visit.has_key = both(stirring.on_row(predicates, unit.step), std::move(visit.has_key));
    unit.step.body.push_back({std::move(visit)});
    predicates.remember_row();
    remove_unused_locals(unit.step);
    const std::string title = "the key of " + annexes[unit.property].names.unit;
    annexes.push_back({names_of(title, module.spec, {}, predicates.origins(), unit)});
    if (is_plain) unit.words = words_of_lookup(module.spec, per, stirring, predicates, program);
  }
}

}  // namespace vigil::step
