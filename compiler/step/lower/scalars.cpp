#include "vigil/step/lower/scalars.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace vigil::step {
namespace {

using trace::Int128;

Expr number(std::int64_t value) { return integer(Type::Int, value); }

/// `extremes` holds the least and the greatest result.
std::optional<Operand> if_it_fits(Expr value, Expr present,
                                  std::initializer_list<Int128> extremes) {
  const auto [least, most] = std::minmax(extremes);
  if (least < INT64_MIN || most > INT64_MAX) return std::nullopt;
  if (least == most) value = number(static_cast<std::int64_t>(least));
  return Operand{std::move(value), std::move(present), static_cast<std::int64_t>(least),
                 static_cast<std::int64_t>(most)};
}

std::optional<Operand> remainder(const Operand& a, const Operand& b, Expr present) {
  if (a.least == INT64_MIN && b.least <= -1 && b.most >= -1) return std::nullopt;
  Expr divisor = b.value;
  if (b.least <= 0 && b.most >= 0) {
    present = both(std::move(present), negation(equal(b.value, number(0))));
    divisor = b.least == b.most ? number(1) : pick(equal(b.value, number(0)), number(1), b.value);
  }
  const Int128 largest = std::max({-Int128{b.least}, Int128{b.most}, Int128{1}}) - 1;
  return if_it_fits(apply(Expr::Op::Remainder, Type::Int, a.value, std::move(divisor)),
                    std::move(present), {a.least < 0 ? -largest : 0, a.most > 0 ? largest : 0});
}

std::optional<Operand> arithmetic(logic::Op op, const Operand& a, const Operand& b) {
  const Expr present = both(a.present, b.present);
  const auto of_both = [&](Expr::Op which) { return apply(which, Type::Int, a.value, b.value); };
  const Expr negative = apply(Expr::Op::Subtract, Type::Int, number(0), a.value);
  const Int128 least = a.least;
  const Int128 most = a.most;
  switch (op) {
    case logic::Op::Add:
      return if_it_fits(of_both(Expr::Op::Add), present, {least + b.least, most + b.most});
    case logic::Op::Subtract:
      return if_it_fits(of_both(Expr::Op::Subtract), present, {least - b.most, most - b.least});
    case logic::Op::Multiply:
      return if_it_fits(of_both(Expr::Op::Multiply), present,
                        {least * b.least, least * b.most, most * b.least, most * b.most});
    case logic::Op::Remainder: return remainder(a, b, present);
    case logic::Op::Negate: return if_it_fits(negative, present, {-most, -least});
    case logic::Op::Abs:
      if (least >= 0) return a;
      if (most <= 0) return if_it_fits(negative, present, {-most, -least});
      return if_it_fits(pick(is_less(a.value, number(0)), negative, a.value), present,
                        {0, std::max(-least, most)});
    case logic::Op::Min:
      return if_it_fits(pick(is_less(b.value, a.value), b.value, a.value), present,
                        {std::min(a.least, b.least), std::min(a.most, b.most)});
    case logic::Op::Max:
      return if_it_fits(pick(is_less(a.value, b.value), b.value, a.value), present,
                        {std::max(a.least, b.least), std::max(a.most, b.most)});
    case logic::Op::Floor:
    case logic::Op::Ceil: return a;
    default: return std::nullopt;
  }
}

std::optional<Expr> comparison(logic::Op op, const Operand& a, const Operand& b) {
  if (op == logic::Op::Equal) return equal(a.value, b.value);
  if (op == logic::Op::NotEqual) return negation(equal(a.value, b.value));
  if (a.value.type != Type::Int) return std::nullopt;
  switch (op) {
    case logic::Op::Truth: return negation(equal(a.value, number(0)));
    case logic::Op::Less: return is_less(a.value, b.value);
    case logic::Op::LessEqual: return at_most(a.value, b.value);
    case logic::Op::Greater: return is_less(b.value, a.value);
    case logic::Op::GreaterEqual: return at_most(b.value, a.value);
    default: return std::nullopt;
  }
}

}  // namespace

Expr boxed(const Operand& operand) {
  if (operand.value.type == Type::Value) return operand.value;
  Expr value = apply(Expr::Op::Box, Type::Value, operand.value);
  value.column = static_cast<std::uint32_t>(operand.field);
  if (operand.present == boolean(true)) return value;
  return pick(operand.present, std::move(value), leaf(Expr::Op::Missing, Type::Value));
}

Expr presence(const Operand& operand) {
  if (operand.value.type != Type::Value) return operand.present;
  return call(Builtin::Has, Type::Bool, {operand.value});
}

std::optional<Operand> on_scalars(logic::Op op, std::span<const Operand> operands) {
  const Operand& a = operands.front();
  const Operand& b = operands.back();
  const Type type = a.value.type;
  if (type == Type::Value || type != b.value.type || a.field != b.field) return std::nullopt;
  if (op == logic::Op::Has) return Operand{a.present};
  if (op == logic::Op::Truth && type == Type::Bool) return Operand{a.value};
  if (std::optional<Expr> holds = comparison(op, a, b)) {
    return Operand{both(both(a.present, b.present), std::move(*holds))};
  }
  return type == Type::Int ? arithmetic(op, a, b) : std::nullopt;
}

}  // namespace vigil::step
