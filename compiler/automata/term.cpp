#include "vigil/automata/term.h"

#include <algorithm>
#include <utility>

namespace vigil::automata {
namespace {

using Op = Term::Op;

template <class Id>
Term leaf(Op op, Sort sort, Id id) {
  return {op, sort, static_cast<std::int64_t>(id)};
}

Term binary(Op op, Sort sort, Term a, Term b) {
  Term result{op, sort};
  result.operands.push_back(std::move(a));
  result.operands.push_back(std::move(b));
  return result;
}

bool is_zero(const Term& a) { return a.op == Op::Constant && a.value == 0; }

/// And and Or differ only in the constant that settles them.
Term junction(Op op, bool settling, Term a, Term b) {
  if (a.is(settling) || b.is(!settling) || a == b) return a;
  if (b.is(settling) || a.is(!settling)) return b;
  if (a == !b) return flag(settling);
  return binary(op, Sort::Flag, std::move(a), std::move(b));
}

}  // namespace

std::size_t Term::size() const {
  std::size_t total = 1;
  for (const Term& operand : operands) total += operand.size();
  return total;
}

Term constant(Sort sort, std::int64_t value) { return {Op::Constant, sort, value}; }
Term flag(bool truth) { return constant(Sort::Flag, truth ? 1 : 0); }
Term count(std::int64_t n) { return constant(Sort::Count, n); }
Term now() { return {Op::Now, Sort::Time}; }
Term this_row() { return {Op::Row, Sort::Row}; }
Term row_at_hand() { return {Op::Reading, Sort::Row}; }
Term lower(logic::IntervalId interval) { return leaf(Op::Lower, Sort::Time, interval); }
Term upper(logic::IntervalId interval) { return leaf(Op::Upper, Sort::Time, interval); }
Term at(LocationId location) { return leaf(Op::At, Sort::Flag, location); }
Term ends(Ending ending) { return leaf(Op::Ends, Sort::Flag, ending); }
Term size(QueueId queue) { return leaf(Op::Size, Sort::Count, queue); }
Term has_entries(QueueId queue) { return less(count(0), size(queue)); }

Term operator!(Term a) {
  if (a.op == Op::Constant) return flag(a.value == 0);
  if (a.op == Op::Not) return std::move(a.operands[0]);
  const auto is_negation = [](const Term& operand) { return operand.op == Op::Not; };
  if ((a.op == Op::And || a.op == Op::Or) && std::ranges::any_of(a.operands, is_negation)) {
    // De Morgan, so that `not (p -> q)` reads `p and not q`.
    return binary(a.op == Op::And ? Op::Or : Op::And, Sort::Flag, !std::move(a.operands[0]),
                  !std::move(a.operands[1]));
  }
  Term result{Op::Not, Sort::Flag};
  result.operands.push_back(std::move(a));
  return result;
}

Term operator&(Term a, Term b) { return junction(Op::And, false, std::move(a), std::move(b)); }
Term operator|(Term a, Term b) { return junction(Op::Or, true, std::move(a), std::move(b)); }

Term operator+(Term a, Term b) {
  if (is_zero(b)) return a;
  const Sort sort = a.sort;
  return binary(Op::Add, sort, std::move(a), std::move(b));
}

Term operator-(Term a, Term b) {
  if (is_zero(b)) return a;
  const Sort sort = a.sort;
  return binary(Op::Subtract, sort, std::move(a), std::move(b));
}

Term equal(Term a, Term b) {
  if (a == b) return flag(true);
  if (a.sort == Sort::Flag && b.op == Op::Constant) return is(std::move(a), b.value != 0);
  if (a.sort == Sort::Flag && a.op == Op::Constant) return is(std::move(b), a.value != 0);
  return binary(Op::Equal, Sort::Flag, std::move(a), std::move(b));
}

Term less(Term a, Term b) { return binary(Op::Less, Sort::Flag, std::move(a), std::move(b)); }

Term at_most(Term a, Term b) {
  return binary(Op::LessEqual, Sort::Flag, std::move(a), std::move(b));
}

Term select(Term condition, Term if_true, Term if_false) {
  if (condition.op == Op::Constant) return condition.is(true) ? if_true : if_false;
  const Sort sort = if_true.sort;
  return {Op::Select, sort, 0, 0, {std::move(condition), std::move(if_true), std::move(if_false)}};
}

Term is(Term a, bool truth) { return truth ? std::move(a) : !std::move(a); }

}  // namespace vigil::automata
