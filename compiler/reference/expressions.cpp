#include "vigil/reference/expressions.h"

#include <cstddef>
#include <iterator>
#include <utility>
#include <variant>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/reference/arithmetic.h"
#include "vigil/reference/comparison.h"
#include "vigil/reference/sequences.h"

namespace vigil::reference {
namespace {

using logic::Op;

Value value_of(const logic::Literal& literal) {
  return std::visit([](const auto& content) { return Value(content); }, literal);
}

bool is_true(Value value) {
  return value.tag == Tag::True || (value.is_number() && as_double(value) != 0);
}

}  // namespace

Value Expressions::at(logic::NodeId id, RowNumber row) {
  std::vector<Value>& column = columns_[index(id)];
  for (RowNumber next = std::ssize(column); next <= row; ++next) {
    column.push_back(evaluate(spec_.graph[id], next));
  }
  return column[row];
}

Value Expressions::evaluate(const logic::Node& node, RowNumber row) {
  const auto operand = [&](std::size_t i) {
    return i < node.operands.size() ? at(node.operands[i], row) : Value();
  };
  const Value a = operand(0);
  const Value b = operand(1);

  switch (node.op) {
    case Op::Literal: return value_of(std::get<logic::Literal>(node.detail));
    case Op::Constant: {
      const auto id = std::get<logic::ConstantId>(node.detail);
      return value_of(std::get<logic::Literal>(spec_.constants[index(id)].value));
    }
    case Op::Field: return field(std::get<logic::FieldId>(node.detail), row);

    case Op::List: return list(node, row);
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

    case Op::Not: return !is_true(a);
    case Op::And: return is_true(a) && is_true(b);
    case Op::Or: return is_true(a) || is_true(b);
    case Op::Iff: return is_true(a) == is_true(b);
    case Op::Whole: return a;

    case Op::Until:
    case Op::Since:
    default: break;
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

Value Expressions::list(const logic::Node& node, RowNumber row) {
  std::vector<Value> items;
  items.reserve(node.operands.size());
  for (const logic::NodeId item : node.operands) items.push_back(at(item, row));
  const std::vector<Value>& kept = lists_.emplace_back(std::move(items));
  return Value::list(kept.data(), kept.size());
}

}  // namespace vigil::reference
