#include "vigil/automata/verify/assume.h"

#include <algorithm>

namespace vigil::automata {
namespace {

using Op = Term::Op;

Range truth(bool surely, bool possibly) { return {surely ? 1 : 0, possibly ? 1 : 0}; }

Range of_two(Op op, Range a, Range b) {
  switch (op) {
    case Op::And: return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Op::Or: return {std::max(a.least, b.least), std::max(a.most, b.most)};
    case Op::Equal:
      return truth(a.most <= b.least && b.most <= a.least, a.least <= b.most && b.least <= a.most);
    case Op::Less: return truth(a.most < b.least, a.least < b.most);
    case Op::LessEqual: return truth(a.most <= b.least, a.least <= b.most);
    default: return {};
  }
}

Range range_of(const Term& term, const Assumption& assumed) {
  if (term.op == Op::Constant) {
    return term.sort == Sort::Flag ? truth(term.is(true), term.is(true))
                                   : Range{term.value, term.value};
  }
  if (const std::optional<Range> known = assumed(term)) return *known;
  const auto part = [&](std::size_t i) { return range_of(term.operands[i], assumed); };
  if (term.op == Op::Not) {
    const Range inner = part(0);
    return {1 - inner.most, 1 - inner.least};
  }
  if (term.op == Op::Select) {
    const Range condition = part(0);
    if (condition.least == condition.most) return part(condition.least != 0 ? 1 : 2);
    const Range a = part(1);
    const Range b = part(2);
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
  }
  if (term.operands.size() == 2) return of_two(term.op, part(0), part(1));
  return term.sort == Sort::Flag ? truth(false, true) : Range();
}

}  // namespace

std::optional<bool> truth_of(const Term& guard, const Assumption& assumed) {
  const Range range = range_of(guard, assumed);
  return range.least == range.most ? std::optional(range.least != 0) : std::nullopt;
}

Assumption is_empty(QueueId queue) {
  return [queue](const Term& term) {
    const bool is_size = term.op == Op::Size && static_cast<QueueId>(term.value) == queue;
    return is_size ? std::optional(Range{0, 0}) : std::nullopt;
  };
}

}  // namespace vigil::automata
