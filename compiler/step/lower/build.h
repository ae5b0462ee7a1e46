// Shorthands for writing step IR.
#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "vigil/step/program.h"

namespace vigil::step {

inline Expr integer(Type type, std::int64_t value) { return {Expr::Op::Integer, type, value}; }
inline Expr boolean(bool truth) { return integer(Type::Bool, truth ? 1 : 0); }
inline Expr count(std::int64_t n) { return integer(Type::Count, n); }

inline Expr truth(Truth value) { return integer(Type::Truth, static_cast<std::int64_t>(value)); }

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
  if (a == boolean(true) || b == boolean(false)) return b;
  if (b == boolean(true) || a == boolean(false) || a == b) return a;
  return apply(Expr::Op::And, Type::Bool, std::move(a), std::move(b));
}
inline Expr either(Expr a, Expr b) {
  if (a == boolean(false) || b == boolean(true)) return b;
  if (b == boolean(false) || a == boolean(true)) return a;
  return apply(Expr::Op::Or, Type::Bool, std::move(a), std::move(b));
}
inline Expr negation(Expr a) {
  if (a.op == Expr::Op::Integer) return boolean(a.id == 0);
  return apply(Expr::Op::Not, Type::Bool, std::move(a));
}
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
  if (condition.op == Expr::Op::Integer) return condition.id != 0 ? a : b;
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

inline Expr this_row() { return leaf(Expr::Op::Row, Type::Row); }
inline Expr row_after(Expr row) {
  return apply(Expr::Op::Add, Type::Row, std::move(row), integer(Type::Row, 1));
}
/// Of two times, or two rows.
inline Expr earlier(Expr a, Expr b) {
  if (a == integer(a.type, kNever)) return b;
  const Type type = a.type;
  return apply(Expr::Op::Earlier, type, std::move(a), std::move(b));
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

inline Expr time_after(Expr time, Expr length) {
  const Type type = time.type;
  return apply(Expr::Op::After, type, std::move(time), std::move(length));
}
/// The earliest time whose age at `time` the interval admits.
inline Expr time_before(Expr time, logic::IntervalId interval) {
  return time_after(std::move(time), apply(Expr::Op::Subtract, Type::Time, integer(Type::Time, 0),
                                           upper_bound(interval)));
}

/// While `armed`, the first time at which the age of `since` is `age`, or with `passed`, is more.
inline Expr alarm(Expr armed, Expr since, Expr age, bool passed) {
  Expr time = time_after(std::move(since), std::move(age));
  if (passed) time = time_after(std::move(time), integer(Type::Time, 1));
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

inline void append(Block& block, const Block& more) {
  block.insert(block.end(), more.begin(), more.end());
}
/// Leaves out a test whose outcome is known, or of no consequence.
inline void add_if(Block& block, Expr condition, Block body) {
  if (condition == boolean(true)) {
    std::ranges::move(body, std::back_inserter(block));
  } else if (condition != boolean(false) && !body.empty()) {
    block.push_back(when(std::move(condition), std::move(body)));
  }
}

/// Nothing if the unit does not count them.
inline Block count_one_trigger(const Unit& unit) {
  if (!unit.triggers) return {};
  const Expr triggers = leaf(Expr::Op::Variable, Type::Count, *unit.triggers);
  return {{Assign{triggers, plus(triggers, count(1))}}};
}

}  // namespace vigil::step
