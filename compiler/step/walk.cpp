#include "vigil/step/walk.h"

#include <algorithm>
#include <optional>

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
    std::ranges::for_each(use->operands, each);
    each(use->guard);
    if (use->row.op != Expr::Op::Row) each(use->row);
  } else if (const auto* accumulate = std::get_if<Accumulate>(&statement.what)) {
    each(accumulate->value);
  } else if (const auto* end = std::get_if<EndKey>(&statement.what)) {
    each(end->time);
  } else if (const auto* key = std::get_if<Visit>(&statement.what)) {
    each(key->has_key);
    for (const Visit::Part& part : key->parts) each(part.value);
  } else if (const auto* append = std::get_if<Append>(&statement.what)) {
    std::ranges::for_each(append->cells, each);
    each(append->needed_from);
  } else if (const auto* scan = std::get_if<Scan>(&statement.what)) {
    const auto& [from, to, earliest, latest] = scan->segment;
    std::ranges::for_each(scan->key, each);
    each(from, to, earliest, latest, scan->goes_on);
  } else if (const auto* drop = std::get_if<Drop>(&statement.what)) {
    each(drop->entry);
  } else if (const auto* mark = std::get_if<Mark>(&statement.what)) {
    each(mark->row);
  } else if (const auto* tell = std::get_if<Tell>(&statement.what)) {
    each(tell->row, tell->end, tell->time, tell->truth);
    std::ranges::for_each(tell->values, each);
  }
}

/// `statement` may be const or not.
template <class AnyStatement, class Visit>
void for_each_block(AnyStatement& statement, Visit visit) {
  if (auto* choose = std::get_if<Choose>(&statement.what)) {
    for (auto& branch : choose->branches) visit(branch.body);
  } else if (auto* scan = std::get_if<Scan>(&statement.what)) {
    visit(scan->body);
  } else if (auto* mark = std::get_if<Mark>(&statement.what)) {
    visit(mark->body);
  }
}

/// The local that the statement gives a value, if that is all that it does.
std::optional<std::size_t> local_set_by(const Statement& statement) {
  if (const auto* assign = std::get_if<Assign>(&statement.what)) {
    if (assign->place.op == Expr::Op::Local) return assign->place.id;
  }
  return std::visit(
      [](const auto& what) -> std::optional<std::size_t> {
        if constexpr (requires { what.local; }) return what.local;
        return std::nullopt;
      },
      statement.what);
}

std::vector<bool> used_locals(const Function& function) {
  std::vector<std::vector<std::size_t>> sources(function.locals.size());
  std::vector<std::size_t> wanted;
  for_each_statement(function.body, [&](const Statement& statement) {
    const std::optional<std::size_t> set = local_set_by(statement);
    walk(statement, [&](const Expr& expr) {
      if (expr.op == Expr::Op::Local) (set ? sources[*set] : wanted).push_back(expr.id);
    });
  });
  std::vector<bool> used(function.locals.size());
  while (!wanted.empty()) {
    const std::size_t local = wanted.back();
    wanted.pop_back();
    if (used[local]) continue;
    used[local] = true;
    wanted.insert(wanted.end(), sources[local].begin(), sources[local].end());
  }
  return used;
}

void keep_used_locals(Block& block, const std::vector<bool>& used) {
  std::erase_if(block, [&](const Statement& statement) {
    const std::optional<std::size_t> set = local_set_by(statement);
    return set && !used[*set];
  });
  for (Statement& statement : block) {
    for_each_block(statement, [&](Block& inner) { keep_used_locals(inner, used); });
  }
}

}  // namespace

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for_each_block(statement, [&](const Block& inner) { for_each_statement(inner, visit); });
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
  if (program.common) all.push_back(&*program.common);
  return all;
}

std::vector<bool> assigned_locals(const Function& function) {
  std::vector<bool> assigned(function.locals.size());
  for_each_statement(function.body, [&](const Statement& statement) {
    const auto* assign = std::get_if<Assign>(&statement.what);
    if (assign != nullptr && assign->place.op == Expr::Op::Local) assigned[assign->place.id] = true;
  });
  return assigned;
}

void remove_unused_locals(Function& function) {
  keep_used_locals(function.body, used_locals(function));
}

}  // namespace vigil::step
