#include "vigil/step/defer.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "vigil/step/lower/build.h"
#include "vigil/step/walk.h"

namespace vigil::step {
namespace {

/// Whether it has the same value wherever it stands in a step.
bool reads_only_the_row(const Expr& expr) {
  return expr.op != Expr::Op::Variable && std::ranges::all_of(expr.operands, reads_only_the_row);
}

void gather_conjuncts(Expr expr, std::vector<Expr>& conjuncts) {
  if (expr.op != Expr::Op::And) {
    conjuncts.push_back(std::move(expr));
    return;
  }
  for (Expr& operand : expr.operands) gather_conjuncts(std::move(operand), conjuncts);
}

void defer_in(Expr& guard, const std::map<std::int64_t, Expr>& deferrable) {
  if (guard.op != Expr::Op::And) return;
  std::vector<Expr> conjuncts;
  gather_conjuncts(std::move(guard), conjuncts);
  Expr first = boolean(true);
  Expr last = boolean(true);
  for (Expr& conjunct : conjuncts) {
    if (conjunct.op == Expr::Op::Local && deferrable.contains(conjunct.id)) {
      last = both(std::move(last), deferrable.at(conjunct.id));
    } else {
      first = both(std::move(first), std::move(conjunct));
    }
  }
  guard = both(std::move(first), std::move(last));
}

}  // namespace

void defer_conditions(Function& function) {
  std::vector<int> uses(function.locals.size());
  for_each_expr(function.body, [&](const Expr& expr) {
    if (expr.op == Expr::Op::Local) ++uses[expr.id];
  });
  std::map<std::int64_t, Expr> deferrable;
  for (Statement& statement : function.body) {
    if (const auto* let = std::get_if<Let>(&statement.what)) {
      const Expr& value = let->value;
      if (uses[let->local] == 1 && value.op == Expr::Op::Call && reads_only_the_row(value)) {
        deferrable.emplace(let->local, value);
      }
    } else if (auto* choose = std::get_if<Choose>(&statement.what);
               choose != nullptr && !choose->repeat) {
      for (Branch& branch : choose->branches) defer_in(branch.condition, deferrable);
    }
  }
  remove_unused_locals(function);
}

}  // namespace vigil::step
