#include "vigil/passes/automata/one_clock/ends.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

/// All that a network does with one queue.
struct Uses {
  /// The edges that repeat, stay at their location, and only violate, pop it and clear it.
  std::vector<const Edge*> drains;
  std::vector<Push> pushes;
  std::vector<Term> other_reads;
};

bool is_drain(const Edge& edge, QueueId queue) {
  const auto shortens = [&](const Action& action) {
    return action == Action(Pop{queue}) || action == Action(Clear{queue});
  };
  return edge.phase != Phase::Take && edge.from == edge.to && !edge.actions.empty() &&
         shortens(edge.actions.back()) &&
         std::all_of(edge.actions.begin(), edge.actions.end() - 1,
                     [](const Action& action) { return std::holds_alternative<Violate>(action); });
}

/// None if it is used in a way that neither end could stand for.
std::optional<Uses> uses_of(const Network& network, QueueId queue) {
  if (network.queues[index(queue)].run_length) return std::nullopt;
  Uses uses;
  const auto note = [&](const Term& term) {
    if (reads_queue(term, queue)) uses.other_reads.push_back(term);
  };
  if (network.memo) note(network.memo->triggered);
  if (network.per_key) note(network.per_key->completes);
  for (const Stage& stage : network.stages) {
    const auto* automaton = std::get_if<Automaton>(&stage);
    if (automaton == nullptr) {
      const Footprint print = footprint_of(stage);
      if (print.queues_written.contains(queue)) return std::nullopt;
      if (!print.queues_read.contains(queue)) continue;
      Stage copy = stage;
      for_each_term(copy, note);
      continue;
    }
    for (const Output& output : automaton->outputs) note(output.value);
    for (const Edge& edge : automaton->edges) {
      if (is_drain(edge, queue)) {
        uses.drains.push_back(&edge);
        continue;
      }
      note(edge.guard);
      Actions actions = edge.actions;
      for_each_term(actions, note);
      for (Action& action : actions) {
        if (queue_of(action) != index(queue) || std::holds_alternative<Clear>(action)) continue;
        auto* push = std::get_if<Push>(&action);
        const auto reads = [&](const Term& cell) { return reads_queue(cell, queue); };
        if (push == nullptr || std::ranges::any_of(push->cells, reads)) return std::nullopt;
        uses.pushes.push_back(std::move(*push));
      }
    }
  }
  return uses;
}

/// Whether it asks only if there is an entry, and for the cells at the position, if one is given.
bool reads_only(const Term& term, QueueId queue, const std::optional<Term>& position) {
  if (!reads_queue(term, queue) || term == has_entries(queue)) return true;
  if (term.op == Op::Cell && index(term.value) == index(queue)) return term.operands[0] == position;
  return term != size(queue) && std::ranges::all_of(term.operands, [&](const Term& part) {
           return reads_only(part, queue, position);
         });
}

bool reads_only(const Edge& edge, QueueId queue, const Term& position) {
  bool is_so = reads_only(edge.guard, queue, position);
  Actions actions = edge.actions;
  for_each_term(actions, [&](Term& term) { is_so = is_so && reads_only(term, queue, position); });
  return is_so;
}

/// Whether the term is a cell of the oldest entry, in a column where each push puts `value`.
bool is_oldest(const Term& term, QueueId queue, const Uses& uses, const Term& value) {
  return term.op == Op::Cell && index(term.value) == index(queue) && term.operands[0] == count(0) &&
         std::ranges::all_of(uses.pushes,
                             [&](const Push& push) { return push.cells[term.column] == value; });
}

/// Whether a guard that holds of an entry holds of all older ones.
bool tests_age(const Term& guard, QueueId queue, const Uses& uses) {
  const std::vector<Term>& parts = guard.operands;
  if (reads_only(guard, queue, std::nullopt)) return true;
  if (guard.op == Op::And) {
    return tests_age(parts[0], queue, uses) && tests_age(parts[1], queue, uses);
  }
  return (guard.op == Op::Less || guard.op == Op::LessEqual) && !reads_queue(parts[0], queue) &&
         parts[1].op == Op::Subtract && parts[1].operands[0] == now() &&
         is_oldest(parts[1].operands[1], queue, uses, now());
}

bool clears(const Edge& drain) { return std::holds_alternative<Clear>(drain.actions.back()); }

bool all_read_only(const Uses& uses, QueueId queue, const Term& position) {
  return std::ranges::all_of(uses.other_reads,
                             [&](const Term& term) { return reads_only(term, queue, position); });
}

}  // namespace

bool only_newest_matters(const Network& network, QueueId queue) {
  const std::optional<Uses> uses = uses_of(network, queue);
  const Term newest = size(queue) - count(1);
  return uses && all_read_only(*uses, queue, newest) &&
         std::ranges::all_of(uses->drains, [&](const Edge* drain) {
           if (clears(*drain)) return reads_only(*drain, queue, newest);
           return drain->actions.size() == 1 && tests_age(drain->guard, queue, *uses);
         });
}

bool only_oldest_matters(const Network& network, QueueId queue, bool wants_only_first) {
  const std::optional<Uses> uses = uses_of(network, queue);
  if (!uses || !all_read_only(*uses, queue, count(0))) return false;
  const bool may_lose = wants_only_first && network.queues[index(queue)].extent.expendable &&
                        uses->other_reads.empty();
  const auto blames = [&](const Action& action) {
    const auto* violate = std::get_if<Violate>(&action);
    return violate != nullptr && violate->copies == count(1) &&
           is_oldest(violate->row, queue, *uses, this_row());
  };
  return std::ranges::all_of(uses->drains, [&](const Edge* drain) {
    if (!reads_only(*drain, queue, count(0))) return false;
    if (clears(*drain)) return true;
    if (drain->actions.size() > 1) {
      return may_lose && std::all_of(drain->actions.begin(), drain->actions.end() - 1, blames);
    }
    // It pops all the entries, unless a guard that reads one of them can cut in.
    return uses->other_reads.empty() && std::ranges::all_of(uses->drains, [&](const Edge* other) {
             return other->phase != drain->phase || reads_only(other->guard, queue, std::nullopt);
           });
  });
}

}  // namespace vigil::passes
