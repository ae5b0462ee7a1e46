#include "vigil/step/walk.h"

#include <algorithm>

namespace vigil::step {
namespace {

using Visitor = std::function<void(const Expr&)>;

void walk(const Expr& expr, const Visitor& visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) walk(operand, visit);
}

/// Those of the statement itself, and not of the blocks in it.
void walk(const Statement& statement, const Visitor& visit) {
  const auto each = [&](const auto&... exprs) { (walk(exprs, visit), ...); };
  if (const auto* let = std::get_if<Let>(&statement.what)) {
    each(let->value);
  } else if (const auto* list = std::get_if<LetList>(&statement.what)) {
    std::ranges::for_each(list->items, each);
  } else if (const auto* assign = std::get_if<Assign>(&statement.what)) {
    each(assign->place, assign->value);
  } else if (const auto* choose = std::get_if<Choose>(&statement.what)) {
    for (const Branch& branch : choose->branches) each(branch.condition);
  } else if (const auto* push = std::get_if<Push>(&statement.what)) {
    std::ranges::for_each(push->cells, each);
  } else if (const auto* violate = std::get_if<Violate>(&statement.what)) {
    each(violate->row, violate->time, violate->copies);
    std::ranges::for_each(violate->clues, each);
    std::ranges::for_each(violate->readings, each);
    std::ranges::for_each(violate->own_readings, each);
  } else if (const auto* refer = std::get_if<Refer>(&statement.what)) {
    each(refer->row);
  } else if (const auto* use = std::get_if<Use>(&statement.what)) {
    each(use->operand);
  } else if (const auto* accumulate = std::get_if<Accumulate>(&statement.what)) {
    each(accumulate->value);
  } else if (const auto* end = std::get_if<EndKey>(&statement.what)) {
    each(end->time);
  } else if (const auto* key = std::get_if<Visit>(&statement.what)) {
    each(key->has_key);
    for (const Visit::Part& part : key->parts) each(part.value);
  }
}

/// Backwards, so that all of a local's uses are seen before its Let.
void remove_unused_locals(Block& block, std::vector<bool>& used) {
  const auto is_unused = [&](const auto& what) {
    if constexpr (requires { what.local; }) return !used[what.local];
    return false;
  };
  Block kept;
  std::for_each(block.rbegin(), block.rend(), [&](Statement& statement) {
    if (std::visit(is_unused, statement.what)) return;
    if (auto* choose = std::get_if<Choose>(&statement.what)) {
      for (Branch& branch : choose->branches) remove_unused_locals(branch.body, used);
    }
    walk(statement, [&](const Expr& expr) {
      if (expr.op == Expr::Op::Local) used[expr.id] = true;
    });
    kept.push_back(std::move(statement));
  });
  std::ranges::reverse(kept);
  block = std::move(kept);
}

}  // namespace

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    if (const auto* choose = std::get_if<Choose>(&statement.what)) {
      for (const Branch& branch : choose->branches) for_each_statement(branch.body, visit);
    }
  }
}

void for_each_expr(const Block& block, const Visitor& visit) {
  for_each_statement(block, [&](const Statement& statement) { walk(statement, visit); });
}

void for_each_expr(const Expr& expr, const Visitor& visit) { walk(expr, visit); }

void for_each_expr(const Unit& unit, const Visitor& visit) {
  for (const Function* entry : {&unit.step, &unit.advance, &unit.finish, &unit.refer}) {
    for_each_expr(entry->body, visit);
  }
  for (const Function& helper : unit.helpers) for_each_expr(helper.body, visit);
  if (!unit.rest) return;
  walk(unit.rest->is_fresh, visit);
  walk(unit.rest->wake, visit);
}

const Visit& visit_of(const Unit& lookup) {
  const auto is_visit = [](const Statement& s) { return std::holds_alternative<Visit>(s.what); };
  return std::get<Visit>(std::ranges::find_if(lookup.step.body, is_visit)->what);
}

std::vector<const Unit*> all_units(const Program& program) {
  std::vector<const Unit*> all;
  all.reserve(program.units.size() + program.groups.size());
  for (const Unit& unit : program.units) all.push_back(&unit);
  for (const Group& group : program.groups) all.push_back(&group.lookup);
  return all;
}

void remove_unused_locals(Function& function) {
  std::vector<bool> used(function.locals.size());
  remove_unused_locals(function.body, used);
}

}  // namespace vigil::step
