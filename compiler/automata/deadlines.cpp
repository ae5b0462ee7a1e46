#include "vigil/automata/deadlines.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "vigil/diagnostics/diagnostic.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

bool reads_time(const Term& term) {
  return term.op == Op::Now || std::ranges::any_of(term.operands, reads_time);
}

bool tests_age(const Term& guard) {
  if (guard.op != Op::Less && guard.op != Op::LessEqual) return false;
  const Term& age = guard.operands[1];
  return !reads_time(guard.operands[0]) && age.op == Op::Subtract &&
         age.operands[0].op == Op::Now && !reads_time(age.operands[1]);
}

/// The conjuncts that test an age. Any other use of time counts as two.
int ages_in(const Term& guard) {
  if (guard.op == Op::And) return ages_in(guard.operands[0]) + ages_in(guard.operands[1]);
  if (!reads_time(guard)) return 0;
  return tests_age(guard) ? 1 : 2;
}

void gather(const Term& guard, Term& armed, std::optional<Deadline>& deadline) {
  if (!reads_time(guard)) {
    armed = std::move(armed) & guard;
    return;
  }
  if (guard.op == Op::And) {
    for (const Term& part : guard.operands) gather(part, armed, deadline);
    return;
  }
  if (deadline || !tests_age(guard)) {
    throw InternalError("an idle guard is not a test of one clock's age");
  }
  deadline = {{}, guard.operands[1].operands[1], guard.operands[0], guard.op == Op::Less};
}

}  // namespace

bool has_plain_deadline(const Term& guard) { return ages_in(guard) <= 1; }

std::vector<Deadline> deadlines_of(const Automaton& automaton) {
  std::vector<Deadline> deadlines;
  for (const Edge& edge : automaton.edges) {
    if (edge.phase != Phase::Idle) continue;
    Term armed = automaton.locations.size() > 1 ? at(edge.from) : flag(true);
    std::optional<Deadline> deadline;
    gather(edge.guard, armed, deadline);
    if (!deadline) continue;
    deadline->armed = std::move(armed);
    deadlines.push_back(std::move(*deadline));
  }
  return deadlines;
}

}  // namespace vigil::automata
