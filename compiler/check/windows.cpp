// Lowers the functions that take an interval: windows, and `excess_runs` and `excess_rows`.
#include "vigil/check/amounts.h"
#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil::check {

using logic::Kind;
using logic::NodeId;
using logic::Op;

NodeId Lowering::window(const Expr& expr, Op op) {
  const Expr& argument = expr.operands[0];
  const logic::Timing ages = timing(expr);
  const NodeId operand =
      op == Op::Count ? formula(argument) : as_number({lower(argument), argument.span}).node;
  if (op == Op::Count && spec_.graph.looks_ahead(operand)) {
    fail(argument.span, "a window looks back, so its condition cannot look ahead");
  }
  if (op != Op::Count) {
    if (kind_of(operand) == Kind::Formula) {
      fail(argument.span, "expected a number, but this is a condition",
           "'count' gives the number of rows on which a condition holds");
    }
    require({operand, argument.span}, Need::Number);
  }
  return spec_.graph.add({op, Kind::Number, {operand}, ages}, expr.span);
}

NodeId Lowering::excess(const Expr& expr, bool runs) {
  const logic::IntervalId ages = timing(expr).interval;
  const std::int64_t most = count_of(ungrouped(expr.operands[0]), environment_.symbols);
  const NodeId counted = formula(expr.operands[1]);
  const NodeId opens = formula(expr.operands[2]);
  const NodeId goes_on = formula(expr.operands[3]);
  return formulas(expr.span).excess(counted, runs, most, opens, goes_on, ages);
}

}  // namespace vigil::check
