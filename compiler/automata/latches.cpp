#include "vigil/automata/latches.h"

#include <algorithm>
#include <set>
#include <utility>

#include "vigil/automata/guards.h"
#include "vigil/automata/recall.h"
#include "vigil/automata/walk.h"
#include "vigil/logic/readings.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

constexpr LocationId kFirst{0};
constexpr LocationId kSecond{1};

bool uses_tool(const logic::Graph& graph, logic::NodeId id, std::set<logic::NodeId>& seen) {
  if (!seen.insert(id).second) return false;
  const logic::Node& node = graph[id];
  return node.op == logic::Op::Lower || node.op == logic::Op::Matches ||
         node.op == logic::Op::Extract || node.op == logic::Op::Call ||
         std::ranges::any_of(node.operands,
                             [&](auto part) { return uses_tool(graph, part, seen); });
}

bool is_constant(const Term& term) {
  if (term.operands.empty()) {
    return term.op == Op::Constant || term.op == Op::Lower || term.op == Op::Upper;
  }
  return term.op != Op::Cell && std::ranges::all_of(term.operands, is_constant);
}

/// Whether a row leaves it in the second location, when it was in `from`.
Term ends_in_second(const Automaton& automaton, LocationId from) {
  Term result = flag(from == kSecond);
  std::for_each(automaton.edges.rbegin(), automaton.edges.rend(), [&](const Edge& edge) {
    if (edge.phase != Phase::Take || edge.from != from) return;
    const Term guard = rewritten(edge.guard, [&](const Term& part) {
      return part.op == Op::At ? std::optional(flag(part == at(from))) : std::nullopt;
    });
    result = edge.to == kSecond ? guard | std::move(result) : (!guard) & std::move(result);
  });
  return result;
}

bool implies(const Term& a, const Term& b) {
  try {
    Guards guards;
    const Guard first = guards.of(a);
    return first.implies(guards.of(b));
  } catch (const OverBudget&) {
    return false;
  }
}

}  // namespace

bool suits_words(const logic::Spec& spec, const Network& network) {
  std::set<logic::NodeId> seen;
  const auto is_plain = [&](logic::NodeId id) {
    return !logic::reads_other_rows(spec, id) && !uses_tool(spec.graph, id, seen);
  };
  const auto suits = [&](const Stage& stage) {
    if (const auto* replay = std::get_if<Replay>(&stage)) return replay->automata.size() == 1;
    const auto* drive = std::get_if<Drive>(&stage);
    if (drive == nullptr) return std::holds_alternative<Automaton>(stage);
    const auto* predicate = std::get_if<logic::NodeId>(&drive->source);
    return predicate == nullptr || is_plain(*predicate);
  };
  return !network.per_key && !network.inquiry && !network.memo &&
         std::ranges::all_of(network.readings, is_plain) &&
         std::ranges::all_of(network.stages, suits);
}

bool is_connective(const Term& term) {
  return term.op == Op::Not || term.op == Op::And || term.op == Op::Or ||
         ((term.op == Op::Equal || term.op == Op::Select) && term.operands[1].sort == Sort::Flag);
}

bool is_known_ahead(const Term& term, const std::vector<bool>& ahead) {
  if (term.op == Op::Wire) return ahead[term.value];
  if (!is_connective(term)) return term.op == Op::At || is_constant(term);
  return std::ranges::all_of(term.operands,
                             [&](const Term& part) { return is_known_ahead(part, ahead); });
}

std::optional<Latch> latch_of(const Automaton& automaton, const std::vector<bool>& ahead) {
  const auto only_moves = [&](const Edge& edge) {
    return edge.phase == Phase::Finish ||
           (edge.phase == Phase::Take && edge.actions.empty() && is_known_ahead(edge.guard, ahead));
  };
  const auto is_known = [&](const Output& output) { return is_known_ahead(output.value, ahead); };
  if (automaton.locations.size() != 2 || !std::ranges::all_of(automaton.edges, only_moves) ||
      !std::ranges::all_of(automaton.outputs, is_known)) {
    return std::nullopt;
  }
  Latch latch{ends_in_second(automaton, kFirst), ends_in_second(automaton, kSecond)};
  if (!implies(latch.enters, latch.stays)) return std::nullopt;
  return latch;
}

bool fits_words(const logic::Graph& graph, const Network& network, const Automaton& automaton,
                const std::vector<bool>& ahead) {
  if (latch_of(automaton, ahead)) return true;
  const std::optional<Recall> recall = recall_of(graph, network, automaton);
  return recall && is_known_ahead(recall->lasts, ahead) && is_known_ahead(recall->begins, ahead);
}

bool runs_ahead(const logic::Graph& graph, const Network& network, const Stage& stage,
                std::vector<bool>& ahead) {
  if (const auto* drive = std::get_if<Drive>(&stage)) {
    const auto* term = std::get_if<Term>(&drive->source);
    return ahead[index(drive->wire)] = term == nullptr || is_known_ahead(*term, ahead);
  }
  const auto* automaton = std::get_if<Automaton>(&stage);
  if (automaton == nullptr || automaton->code != Code::Words ||
      !fits_words(graph, network, *automaton, ahead)) {
    return false;
  }
  for (const Output& output : automaton->outputs) ahead[index(output.wire)] = true;
  return true;
}

}  // namespace vigil::automata
