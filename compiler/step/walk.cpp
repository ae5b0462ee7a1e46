#include "vigil/step/walk.h"

#include <algorithm>

namespace vigil::step {
namespace {

using Visit = std::function<void(const Expr&)>;

void walk(const Expr& expr, const Visit& visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) walk(operand, visit);
}

/// Those of the statement itself, and not of the blocks in it.
void walk(const Statement& statement, const Visit& visit) {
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
  } else if (const auto* refer = std::get_if<Refer>(&statement.what)) {
    each(refer->row);
  }
}

/// Backwards, so that all of a local's uses are seen before its Let.
void remove_unused_locals(Block& block, std::vector<bool>& used) {
  Block kept;
  std::for_each(block.rbegin(), block.rend(), [&](Statement& statement) {
    if (const auto* let = std::get_if<Let>(&statement.what); let != nullptr && !used[let->local])
      return;
    if (const auto* let = std::get_if<LetList>(&statement.what);
        let != nullptr && !used[let->local])
      return;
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

void for_each_expr(const Block& block, const Visit& visit) {
  for_each_statement(block, [&](const Statement& statement) { walk(statement, visit); });
}

std::vector<const Function*> functions_of(const Unit& unit) {
  std::vector<const Function*> all{&unit.step, &unit.advance, &unit.finish, &unit.refer};
  for (const Function& helper : unit.helpers) all.push_back(&helper);
  return all;
}

void remove_unused_locals(Function& function) {
  std::vector<bool> used(function.locals.size());
  remove_unused_locals(function.body, used);
}

}  // namespace vigil::step
