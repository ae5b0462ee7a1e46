// Shorthands for writing step IR.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "vigil/step/program.h"

namespace vigil::step {

inline Expr integer(Type type, std::int64_t value) { return {Expr::Op::Integer, type, value}; }
inline Expr boolean(bool truth) { return integer(Type::Bool, truth ? 1 : 0); }
inline Expr count(std::int64_t n) { return integer(Type::Count, n); }

inline Expr leaf(Expr::Op op, Type type, std::size_t id = 0) {
  return {op, type, static_cast<std::int64_t>(id)};
}

template <class... Operands>
Expr apply(Expr::Op op, Type type, Operands&&... operands) {
  Expr result{op, type};
  (result.operands.push_back(std::forward<Operands>(operands)), ...);
  return result;
}

inline Expr both(Expr a, Expr b) {
  if (a == boolean(true)) return b;
  if (b == boolean(true) || a == b) return a;
  return apply(Expr::Op::And, Type::Bool, std::move(a), std::move(b));
}
inline Expr either(Expr a, Expr b) {
  return a == boolean(false) ? b : apply(Expr::Op::Or, Type::Bool, std::move(a), std::move(b));
}
inline Expr negation(Expr a) { return apply(Expr::Op::Not, Type::Bool, std::move(a)); }
inline Expr equal(Expr a, Expr b) {
  return apply(Expr::Op::Equal, Type::Bool, std::move(a), std::move(b));
}
inline Expr is_less(Expr a, Expr b) {
  return apply(Expr::Op::Less, Type::Bool, std::move(a), std::move(b));
}
inline Expr at_most(Expr a, Expr b) {
  return apply(Expr::Op::LessEqual, Type::Bool, std::move(a), std::move(b));
}
inline Expr pick(Expr condition, Expr a, Expr b) {
  const Type type = a.type;
  return apply(Expr::Op::Select, type, std::move(condition), std::move(a), std::move(b));
}
inline Expr call(Builtin builtin, Type type, std::vector<Expr> arguments) {
  return {Expr::Op::Call, type, static_cast<std::int64_t>(builtin), 0, std::move(arguments)};
}
inline Expr plus(Expr a, Expr b) {
  return apply(Expr::Op::Add, Type::Count, std::move(a), std::move(b));
}
inline Expr minus(Expr a, Expr b) {
  return apply(Expr::Op::Subtract, Type::Count, std::move(a), std::move(b));
}

inline Expr now() { return leaf(Expr::Op::Now, Type::Time); }
inline Expr age_of(Expr time) {
  return apply(Expr::Op::Subtract, Type::Time, now(), std::move(time));
}
inline Expr lower_bound(logic::IntervalId interval) {
  return leaf(Expr::Op::Lower, Type::Time, logic::index(interval));
}
inline Expr upper_bound(logic::IntervalId interval) {
  return leaf(Expr::Op::Upper, Type::Time, logic::index(interval));
}

/// While `armed`, the first time at which the age of `since` is `age`, or with `passed`, is more.
inline Expr alarm(Expr armed, Expr since, Expr age, bool passed) {
  Expr time = apply(Expr::Op::After, Type::Time, std::move(since), std::move(age));
  if (passed) time = apply(Expr::Op::After, Type::Time, std::move(time), integer(Type::Time, 1));
  if (armed == boolean(true)) return time;
  return pick(std::move(armed), std::move(time), integer(Type::Time, kNever));
}

inline Expr size_of(std::size_t queue) { return leaf(Expr::Op::Size, Type::Count, queue); }
inline Expr is_positive(Expr n) {
  return apply(Expr::Op::Less, Type::Bool, count(0), std::move(n));
}

inline Expr cell(const Unit& unit, std::size_t queue, Expr position, std::size_t column) {
  Expr result = apply(Expr::Op::Cell, unit.queues[queue].columns[column].type, std::move(position));
  result.id = static_cast<std::int64_t>(queue);
  result.column = static_cast<std::uint32_t>(column);
  return result;
}

inline Expr add_variable(Unit& unit, Variable variable) {
  const Type type = variable.type == Type::Kept ? Type::Value : variable.type;
  unit.variables.push_back(std::move(variable));
  return leaf(Expr::Op::Variable, type, unit.variables.size() - 1);
}

inline Expr add_local(Function& function, std::string name, Type type) {
  function.locals.push_back({std::move(name), type});
  return leaf(Expr::Op::Local, type, function.locals.size() - 1);
}

inline Expr let(Function& function, Block& block, std::string name, Expr value) {
  Expr local = add_local(function, std::move(name), value.type);
  block.push_back({Let{static_cast<std::size_t>(local.id), std::move(value)}});
  return local;
}

inline Statement when(Expr condition, Block body) {
  return {Choose{{{std::move(condition), std::move(body)}}}};
}
inline Statement as_long_as(Expr condition, Block body) {
  return {Choose{{{std::move(condition), std::move(body)}}, true}};
}

}  // namespace vigil::step
