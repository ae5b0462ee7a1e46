#include "vigil/passes/automata/edit/terms.h"

#include <algorithm>

#include "vigil/automata/walk.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

bool has_replaced_part(const Term& term, const Replace& replace) {
  return replace(term) || std::ranges::any_of(term.operands, [&](const Term& part) {
           return has_replaced_part(part, replace);
         });
}

}  // namespace

void substitute(Term& term, const Replace& replace) {
  if (has_replaced_part(term, replace)) term = rewritten(term, replace);
}

void substitute(Actions& actions, const Replace& replace) {
  for_each_term(actions, [&](Term& term) { substitute(term, replace); });
}

Replace being_at(LocationId location) {
  return [location](const Term& part) -> std::optional<Term> {
    if (part.op != Op::At) return std::nullopt;
    return flag(static_cast<LocationId>(part.value) == location);
  };
}

std::optional<std::size_t> register_of(const Action& action) {
  const auto* assign = std::get_if<Assign>(&action);
  if (assign == nullptr || assign->place.op != Op::Register) return std::nullopt;
  return assign->place.value;
}

std::optional<std::size_t> queue_of(const Action& action) {
  if (const auto* push = std::get_if<Push>(&action)) return index(push->queue);
  if (const auto* pop = std::get_if<Pop>(&action)) return index(pop->queue);
  if (const auto* clear = std::get_if<Clear>(&action)) return index(clear->queue);
  const auto* assign = std::get_if<Assign>(&action);
  if (assign == nullptr || assign->place.op != Op::Cell) return std::nullopt;
  return assign->place.value;
}

bool reads_queue(const Term& term, QueueId queue) {
  if ((term.op == Op::Size || term.op == Op::Cell) && index(term.value) == index(queue)) {
    return true;
  }
  return std::ranges::any_of(term.operands,
                             [&](const Term& part) { return reads_queue(part, queue); });
}

bool may_forget_sooner(const Network& network) {
  if (!network.per_key) return true;
  const auto is_clue = [](const Register& reg) {
    return reg.sort == Sort::Row && reg.role == Role::Scratch;
  };
  if (std::ranges::any_of(network.registers, is_clue)) return false;
  const Replace at_first = [&](const Term& part) -> std::optional<Term> {
    if (part.op == Op::Size) return count(0);
    if (part.op == Op::At) return flag(part.value == 0);
    if (part.op != Op::Register) return std::nullopt;
    const Register& reg = network.registers[part.value];
    if (reg.role != Role::State) return std::nullopt;
    return constant(reg.sort, reg.initial);
  };
  const auto rests = [&](const Edge& edge) {
    return edge.phase == Phase::Peek || edge.phase == Phase::Take || index(edge.from) != 0 ||
           rewritten(edge.guard, at_first).is(false);
  };
  const auto waits = [&](const Stage& stage) {
    const auto* replay = std::get_if<Replay>(&stage);
    return replay == nullptr || rewritten(replay->ready, at_first).is(false);
  };
  return std::ranges::all_of(network.stages, waits) &&
         std::ranges::all_of(automata_of(network), [&](const Automaton* automaton) {
           return std::ranges::all_of(automaton->edges, rests);
         });
}

}  // namespace vigil::passes
