#include "vigil/reference/formulas.h"

#include <cstddef>
#include <cstdint>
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
    case Op::Excess: return excess(node, row);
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
                        context_.now - context_.times[row] <= range.upper;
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
  const Ticks last = ends_at_r ? context_.times[stretch_.end] : context_.now;
  if (admits(range, last - context_.times[row])) return Truth::True;
  return stretch_.may_grow() && range.lower <= range.upper ? Truth::Unknown : Truth::False;
}

Truth Formulas::excess(const logic::Node& node, RowNumber row) {
  const logic::NodeId opens = node.operands[2];
  const logic::NodeId goes_on = node.operands[3];
  Truth found = Truth::False;
  Truth went_on = Truth::True;
  for (RowNumber begin = row; begin >= stretch_.begin; --begin) {
    const Truth reaches_row = both(at(opens, begin), went_on);
    if (reaches_row != Truth::False) {
      found = either(found, both(reaches_row, excess_from(begin, node, row)));
    }
    went_on = both(went_on, at(goes_on, begin));
    if (found == Truth::True || went_on == Truth::False) break;
  }
  return found;
}

/// Whether `row` is counted, beyond the n-th, if a stretch runs from `begin` to it.
Truth Formulas::excess_from(RowNumber begin, const logic::Node& node, RowNumber row) {
  const TickRange range = context_.ranges[index(std::get<logic::Timing>(node.detail).interval)];
  const auto is_inside = [&](RowNumber other) {
    return other >= begin && admits(range, context_.times[other] - context_.times[begin]);
  };
  const auto is_counted = [&](RowNumber other) {
    return is_inside(other) ? at(node.operands[is_inside(other - 1) ? 1 : 0], other) : Truth::False;
  };
  if (is_counted(row) == Truth::False) return Truth::False;

  const std::int64_t most = context_.expressions.at(node.operands[4], 0).integer;
  std::int64_t surely = 0;
  std::int64_t possibly = 0;
  for (RowNumber earlier = begin; earlier < row && surely < most; ++earlier) {
    const Truth counted = is_counted(earlier);
    if (counted == Truth::True) ++surely;
    if (counted != Truth::False) ++possibly;
  }
  if (surely >= most) return is_counted(row);
  return possibly >= most ? Truth::Unknown : Truth::False;
}

}  // namespace vigil::reference
