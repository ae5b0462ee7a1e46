#include "vigil/reference/formulas.h"

#include <cstddef>
#include <variant>

namespace vigil::reference {

using logic::Op;

Truth Formulas::at(logic::NodeId id, RowNumber row) {
  auto& truths = truths_[index(id)];
  if (truths.empty()) truths.resize(stretch_.end - stretch_.begin);
  std::optional<Truth>& truth = truths[row - stretch_.begin];
  if (!truth) truth = evaluate(id, row);
  return *truth;
}

Truth Formulas::evaluate(logic::NodeId id, RowNumber row) {
  const logic::Node& node = context_.graph[id];
  const auto operand = [&](std::size_t i) { return at(node.operands[i], row); };
  switch (node.op) {
    case Op::Not: return negation(operand(0));
    case Op::And: return both(operand(0), operand(1));
    case Op::Or: return either(operand(0), operand(1));
    case Op::Iff: return iff(operand(0), operand(1));
    case Op::Until: return until(node, row);
    case Op::Since: return since(node, row);
    case Op::TimeLeft: return time_left(node, row);
    case Op::Whole: return whole_ ? whole_->at(node.operands[0], row) : operand(0);
    default: return known(context_.expressions.at(id, row).tag == Tag::True);
  }
}

Truth Formulas::until(const logic::Node& node, RowNumber row) {
  const auto [interval, strict] = std::get<logic::Timing>(node.detail);
  const TickRange range = context_.ranges[index(interval)];
  Truth found = Truth::False;
  Truth left_held = Truth::True;
  for (RowNumber later = strict ? row + 1 : row; later < stretch_.end; ++later) {
    const Ticks age = context_.times[later] - context_.times[row];
    if (age > range.upper) return found;
    if (age >= range.lower) found = either(found, both(left_held, at(node.operands[1], later)));
    left_held = both(left_held, at(node.operands[0], later));
    if (found == Truth::True || left_held == Truth::False) return found;
  }
  // The next row may come at the last time, or at any later one.
  const bool may_come = stretch_.may_grow() && range.lower <= range.upper &&
                        context_.times.back() - context_.times[row] <= range.upper;
  return may_come ? Truth::Unknown : found;
}

Truth Formulas::since(const logic::Node& node, RowNumber row) {
  const auto [interval, strict] = std::get<logic::Timing>(node.detail);
  const TickRange range = context_.ranges[index(interval)];
  Truth found = Truth::False;
  Truth left_held = Truth::True;
  for (RowNumber earlier = strict ? row - 1 : row; earlier >= stretch_.begin; --earlier) {
    const Ticks age = context_.times[row] - context_.times[earlier];
    if (age > range.upper) break;
    if (age >= range.lower) found = either(found, both(left_held, at(node.operands[1], earlier)));
    left_held = both(left_held, at(node.operands[0], earlier));
    if (found == Truth::True || left_held == Truth::False) break;
  }
  return found;
}

Truth Formulas::time_left(const logic::Node& node, RowNumber row) const {
  const TickRange range = context_.ranges[index(std::get<logic::Timing>(node.detail).interval)];
  const bool ends_at_r = stretch_.ending == Stretch::Ending::AtR;
  const Ticks last = ends_at_r ? context_.times[stretch_.end] : context_.times.back();
  if (admits(range, last - context_.times[row])) return Truth::True;
  return stretch_.may_grow() && range.lower <= range.upper ? Truth::Unknown : Truth::False;
}

}  // namespace vigil::reference
