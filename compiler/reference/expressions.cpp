#include "vigil/reference/expressions.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <variant>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/reference/arithmetic.h"
#include "vigil/reference/comparison.h"
#include "vigil/reference/sequences.h"
#include "vigil/reference/windows.h"

namespace vigil::reference {
namespace {

using logic::Op;

Value value_of(const logic::Literal& literal) {
  return std::visit([](const auto& content) { return Value(content); }, literal);
}

bool is_true(Value value) {
  return value.tag == Tag::True || (value.is_number() && as_double(value) != 0);
}

const Binding& binding_of(const logic::Node& mention, const Bindings& bindings) {
  return bindings.at(std::get<logic::VariableId>(mention.detail));
}

}  // namespace

Value Expressions::at(logic::NodeId id, RowNumber row) {
  std::vector<Value>& column = columns_[index(id)];
  for (RowNumber next = std::ssize(column); next <= row; ++next) {
    column.push_back(evaluate(spec_.graph[id], next));
  }
  return column[row];
}

Value Expressions::under(logic::NodeId id, const Bindings& bindings) {
  const logic::Node& node = spec_.graph[id];
  if (node.op == Op::Of) return at(node.operands[0], binding_of(node, bindings).row);
  if (node.op == Op::Item) return binding_of(node, bindings).item;
  std::vector<Value> operands;
  operands.reserve(node.operands.size());
  for (const logic::NodeId operand : node.operands) operands.push_back(under(operand, bindings));
  return apply(node, operands, latest_row(id, bindings));
}

RowNumber Expressions::latest_row(logic::NodeId id, const Bindings& bindings) const {
  const logic::Node& node = spec_.graph[id];
  if (node.op == Op::Of || node.op == Op::Item) return binding_of(node, bindings).row;
  RowNumber latest = 0;
  for (const logic::NodeId operand : node.operands) {
    latest = std::max(latest, latest_row(operand, bindings));
  }
  return latest;
}

Value Expressions::evaluate(const logic::Node& node, RowNumber row) {
  if (node.op == Op::Count) return count(node, row);  // Its operand may have no value.
  std::vector<Value> operands;
  operands.reserve(node.operands.size());
  for (const logic::NodeId operand : node.operands) operands.push_back(at(operand, row));
  return apply(node, operands, row);
}

Value Expressions::apply(const logic::Node& node, std::span<const Value> operands, RowNumber row) {
  const Value a = operands.empty() ? Value() : operands[0];
  const Value b = operands.size() < 2 ? Value() : operands[1];

  switch (node.op) {
    case Op::Literal: return value_of(std::get<logic::Literal>(node.detail));
    case Op::Constant: {
      const auto id = std::get<logic::ConstantId>(node.detail);
      return value_of(std::get<logic::Literal>(spec_.constants[index(id)].value));
    }
    case Op::Field: return field(std::get<logic::FieldId>(node.detail), row);

    case Op::List: return list(operands);
    case Op::Index: return item_at(a, b);
    case Op::Member: return member(a, b);
    case Op::Prev: return row == 0 ? Value() : at(node.operands[0], row - 1);
    case Op::Negate: return negate(a);
    case Op::Add: return add(a, b);
    case Op::Subtract: return subtract(a, b);
    case Op::Multiply: return multiply(a, b);
    case Op::Divide: return divide(a, b);
    case Op::Remainder: return remainder(a, b);
    case Op::Abs: return absolute(a);
    case Op::Min: return minimum(a, b);
    case Op::Max: return maximum(a, b);
    case Op::Sqrt: return square_root(a);
    case Op::Pow: return power(a, b);
    case Op::Floor: return round_down(a);
    case Op::Ceil: return round_up(a);
    case Op::Len: return length(a);
    case Op::Dist: return distance(a, b);
    case Op::Norm: return norm(a);
    case Op::Sum: return sum_of(numbers_in(node, row));
    case Op::Least: return least_of(numbers_in(node, row));
    case Op::Greatest: return greatest_of(numbers_in(node, row));
    case Op::Average: return average_of(numbers_in(node, row));
    case Op::Lower: return lower(a);
    case Op::Extract: {
      const auto group = find(a, b, row).first_group;
      return group ? Value(*group) : Value();
    }
    case Op::Number: return a.tag == Tag::Text ? number_spelled(a.text()) : Value();
    case Op::Spelled: return a.is_missing() ? b : a;
    case Op::Call: return is_true(a) ? call(node, operands.subspan(1), row) : Value();
    case Op::Pick: return is_true(a) ? b : operands[2];

    case Op::Truth: return is_true(a);
    case Op::Has: return !a.is_missing();
    case Op::Equal: return equal(a, b);
    case Op::NotEqual: return unequal(a, b);
    case Op::Less: return std::is_lt(order(a, b));
    case Op::LessEqual: return std::is_lteq(order(a, b));
    case Op::Greater: return std::is_gt(order(a, b));
    case Op::GreaterEqual: return std::is_gteq(order(a, b));
    case Op::In: return is_in(a, b);
    case Op::Contains: return contains(a, b);
    case Op::StartsWith: return starts_with(a, b);
    case Op::EndsWith: return ends_with(a, b);
    case Op::Matches: return find(a, b, row).found;

    case Op::Not: return !is_true(a);
    case Op::And: return is_true(a) && is_true(b);
    case Op::Or: return is_true(a) || is_true(b);
    case Op::Iff: return is_true(a) == is_true(b);
    case Op::Whole: return a;

    case Op::Of:
    case Op::Item:
    case Op::Count:
    case Op::Until:
    case Op::Since:
    case Op::TimeLeft:
    case Op::Excess: break;
  }
  throw InternalError("a temporal operator stands where a value is expected");
}

Value Expressions::field(logic::FieldId id, RowNumber row) const {
  const std::vector<Value>& column = trace_.columns[index(id)];
  if (spec_.fields[index(id)].hold) {
    while (row > 0 && column[row].is_missing()) --row;
  }
  return column[row];
}

Value Expressions::list(std::span<const Value> items) {
  const std::vector<Value>& kept = lists_.emplace_back(items.begin(), items.end());
  return Value::list(kept.data(), kept.size());
}

std::vector<RowNumber> Expressions::rows_in(const logic::Node& window, RowNumber row) const {
  const TickRange range = ranges_[index(std::get<logic::Timing>(window.detail).interval)];
  std::vector<RowNumber> rows;
  for (RowNumber earlier = row; earlier >= 0; --earlier) {
    const Ticks age = trace_.times[row] - trace_.times[earlier];
    if (age > range.upper) break;
    if (age >= range.lower) rows.push_back(earlier);
  }
  std::ranges::reverse(rows);
  return rows;
}

Value Expressions::count(const logic::Node& window, RowNumber row) {
  return std::ranges::count_if(
      rows_in(window, row), [&](RowNumber earlier) { return holds_(window.operands[0], earlier); });
}

std::vector<Value> Expressions::numbers_in(const logic::Node& window, RowNumber row) {
  std::vector<Value> numbers;
  for (const RowNumber earlier : rows_in(window, row)) {
    const Value value = at(window.operands[0], earlier);
    if (value.is_number()) numbers.push_back(value);
  }
  return numbers;
}

Value Expressions::lower(Value text) {
  if (text.tag != Tag::Text) return {};
  return std::string_view(texts_.emplace_back(lowered(text.text())));
}

Search Expressions::find(Value text, Value pattern, RowNumber row) {
  // Nothing that is found from such a row on is reported, and each search may be as slow.
  if (text.tag != Tag::Text || row >= gave_up_) return {};
  const Search result = search(text.text(), pattern.text());
  if (result.gave_up) {
    gave_up_ = row;
    fault_.clear();
  }
  return result;
}

Value Expressions::call(const logic::Node& node, std::span<const Value> arguments, RowNumber row) {
  const Callable& code = spec_.functions[index(std::get<logic::FunctionId>(node.detail))].code;
  if (!code) throw InternalError("a function has no code");
  if (row >= gave_up_) return {};
  Value result;
  Answer answer;
  if (code(arguments.data(), result, answer)) return results_.copy(result);
  gave_up_ = row;
  fault_ = answer.fault();
  return {};
}

}  // namespace vigil::reference
