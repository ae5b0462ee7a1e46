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

void gather(const Term& guard, Term& armed, std::optional<Deadline>& deadline) {
  if (!reads_time(guard)) {
    armed = std::move(armed) & guard;
    return;
  }
  if (guard.op == Op::And) {
    for (const Term& part : guard.operands) gather(part, armed, deadline);
    return;
  }
  const bool compares = guard.op == Op::Less || guard.op == Op::LessEqual;
  if (deadline || !compares || reads_time(guard.operands[0]) ||
      guard.operands[1].op != Op::Subtract || guard.operands[1].operands[0] != now() ||
      reads_time(guard.operands[1].operands[1])) {
    throw InternalError("an idle guard is not a test of one clock's age");
  }
  deadline = {{}, guard.operands[1].operands[1], guard.operands[0], guard.op == Op::Less};
}

}  // namespace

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
