#include "vigil/automata/walk.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace vigil::automata {
namespace {

using Op = Term::Op;

// Each of these templates takes its part as const or not, and hands on its parts likewise.

template <class AnyStage, class Visit>
void each_automaton(AnyStage& stage, const Visit& visit) {
  if (auto* automaton = std::get_if<Automaton>(&stage)) visit(*automaton);
  if (auto* replay = std::get_if<Replay>(&stage)) std::ranges::for_each(replay->automata, visit);
}

template <class AnyStage, class Visit>
void each_action(AnyStage& stage, const Visit& visit) {
  if (auto* replay = std::get_if<Replay>(&stage)) std::ranges::for_each(replay->consume, visit);
  each_automaton(stage, [&](auto& automaton) {
    for (auto& edge : automaton.edges) std::ranges::for_each(edge.actions, visit);
  });
}

template <class AnyAction, class Visit>
void each_term_of_action(AnyAction& action, const Visit& visit) {
  if (auto* assign = std::get_if<Assign>(&action)) {
    visit(assign->place);
    visit(assign->value);
  } else if (auto* push = std::get_if<Push>(&action)) {
    std::ranges::for_each(push->cells, visit);
    visit(push->copies);
  } else if (auto* violate = std::get_if<Violate>(&action)) {
    for (auto* term : {&violate->row, &violate->time, &violate->copies}) visit(*term);
    std::ranges::for_each(violate->clues, visit);
  }
}

template <class AnyStage, class Visit>
void each_term_outside_actions(AnyStage& stage, const Visit& visit) {
  if (auto* drive = std::get_if<Drive>(&stage)) {
    if (auto* term = std::get_if<Term>(&drive->source)) visit(*term);
  } else if (auto* feed = std::get_if<Feed>(&stage)) {
    visit(feed->truth);
  } else if (auto* replay = std::get_if<Replay>(&stage)) {
    for (auto* term : {&replay->ready, &replay->behind, &replay->time}) visit(*term);
  }
  each_automaton(stage, [&](auto& automaton) {
    for (auto& edge : automaton.edges) visit(edge.guard);
    for (auto& output : automaton.outputs) visit(output.value);
  });
}

template <class AnyStage, class Visit>
void each_driven_wire(AnyStage& stage, const Visit& visit) {
  if (auto* drive = std::get_if<Drive>(&stage)) visit(drive->wire);
  each_automaton(stage, [&](auto& automaton) {
    for (auto& output : automaton.outputs) visit(output.wire);
  });
}

template <class AnyAction, class Visit>
void each_moved_queue(AnyAction& action, const Visit& visit) {
  std::visit(
      [&](auto& what) {
        if constexpr (requires { what.queue; }) visit(what.queue);
      },
      action);
}

template <class Result, class AnyNetwork>
std::vector<Result*> all_automata(AnyNetwork& network) {
  std::vector<Result*> all;
  for (auto& stage : network.stages) {
    each_automaton(stage, [&](Result& automaton) { all.push_back(&automaton); });
  }
  return all;
}

template <class Result, class AnyModule>
std::vector<Result*> all_networks(AnyModule& module) {
  std::vector<Result*> all;
  if (module.common) all.push_back(&*module.common);
  for (Result& network : module.networks) all.push_back(&network);
  return all;
}

void note_reads(const Term& term, Footprint& footprint) {
  for_each_part(term, [&](const Term& part) {
    if (part.op == Op::Wire) footprint.wires_read.insert(static_cast<WireId>(part.value));
    if (part.op == Op::Register) {
      footprint.registers_read.insert(static_cast<RegisterId>(part.value));
    }
    if (part.op == Op::Size || part.op == Op::Cell) {
      footprint.queues_read.insert(static_cast<QueueId>(part.value));
    }
  });
}

void note(const Action& action, Footprint& footprint) {
  const auto* assign = std::get_if<Assign>(&action);
  if (assign != nullptr && assign->place.op == Op::Register) {
    footprint.registers_written.insert(static_cast<RegisterId>(assign->place.value));
    return note_reads(assign->value, footprint);
  }
  if (assign != nullptr) footprint.queues_written.insert(static_cast<QueueId>(assign->place.value));
  each_term_of_action(action, [&](const Term& term) { note_reads(term, footprint); });
  each_moved_queue(action, [&](QueueId queue) { footprint.queues_written.insert(queue); });
  footprint.violates = footprint.violates || std::holds_alternative<Violate>(action);
}

/// Calls `visit(op, id)` with each mention of a wire, a register or a queue, which it may change.
/// `op` is Wire, Register or Size.
template <class Visit>
void each_name(Network& network, const Visit& visit) {
  const auto visit_id = [&](Op op, auto& id) {
    auto number = static_cast<std::int64_t>(id);
    visit(op, number);
    id = static_cast<std::remove_reference_t<decltype(id)>>(number);
  };
  const std::function<void(Term&)> visit_term = [&](Term& term) {
    if (term.op == Op::Wire || term.op == Op::Register) visit(term.op, term.value);
    if (term.op == Op::Size || term.op == Op::Cell) visit(Op::Size, term.value);
    std::ranges::for_each(term.operands, std::cref(visit_term));
  };
  for_each_term(network, visit_term);
  for (Stage& stage : network.stages) {
    each_driven_wire(stage, [&](WireId& wire) { visit_id(Op::Wire, wire); });
    each_action(stage, [&](Action& action) {
      each_moved_queue(action, [&](QueueId& queue) { visit_id(Op::Size, queue); });
    });
  }
  if (network.triggers) visit_id(Op::Register, *network.triggers);
}

template <class Part>
void drop_unnamed(Network& network, Op op, std::vector<Part>& parts) {
  std::vector<bool> is_named(parts.size());
  each_name(network, [&](Op kind, std::int64_t id) {
    if (kind == op) is_named[id] = true;
  });
  std::vector<std::int64_t> new_ids;
  std::vector<Part> kept;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    new_ids.push_back(static_cast<std::int64_t>(kept.size()));
    if (is_named[i]) kept.push_back(std::move(parts[i]));
  }
  parts = std::move(kept);
  each_name(network, [&](Op kind, std::int64_t& id) {
    if (kind == op) id = new_ids[id];
  });
}

std::optional<Term> on_constants(Op op, const std::vector<Term>& parts) {
  if (parts.size() != 2 || parts[0].op != Op::Constant || parts[1].op != Op::Constant) {
    return std::nullopt;
  }
  const std::int64_t a = parts[0].value;
  const std::int64_t b = parts[1].value;
  std::int64_t result = 0;
  if ((op == Op::Add && !__builtin_add_overflow(a, b, &result)) ||
      (op == Op::Subtract && !__builtin_sub_overflow(a, b, &result))) {
    return constant(parts[0].sort, result);
  }
  if (op == Op::Equal) return flag(a == b);
  if (op == Op::Less) return flag(a < b);
  if (op == Op::LessEqual) return flag(a <= b);
  return std::nullopt;
}

}  // namespace

std::vector<Automaton*> automata_of(Network& network) { return all_automata<Automaton>(network); }
std::vector<const Automaton*> automata_of(const Network& network) {
  return all_automata<const Automaton>(network);
}

std::vector<Network*> networks_of(Module& module) { return all_networks<Network>(module); }
std::vector<const Network*> networks_of(const Module& module) {
  return all_networks<const Network>(module);
}

void for_each_part(const Term& term, const std::function<void(const Term&)>& visit) {
  visit(term);
  for (const Term& operand : term.operands) for_each_part(operand, visit);
}

bool has_part(const Term& term, Term::Op op) {
  return term.op == op ||
         std::ranges::any_of(term.operands, [&](const Term& part) { return has_part(part, op); });
}

void for_each_term(Actions& actions, const std::function<void(Term&)>& visit) {
  for (Action& action : actions) each_term_of_action(action, visit);
}

void for_each_term(Stage& stage, const std::function<void(Term&)>& visit) {
  each_term_outside_actions(stage, visit);
  each_action(stage, [&](Action& action) { each_term_of_action(action, visit); });
}

void for_each_term(Network& network, const std::function<void(Term&)>& visit) {
  for (Stage& stage : network.stages) for_each_term(stage, visit);
  if (network.memo) visit(network.memo->triggered);
  if (network.per_key) visit(network.per_key->completes);
}

Term rewritten(const Term& term, const std::function<std::optional<Term>(const Term&)>& replace) {
  if (std::optional<Term> replaced = replace(term)) return std::move(*replaced);
  std::vector<Term> parts;
  parts.reserve(term.operands.size());
  for (const Term& operand : term.operands) parts.push_back(rewritten(operand, replace));
  if (std::optional<Term> known = on_constants(term.op, parts)) return std::move(*known);
  switch (term.op) {
    case Op::Not: return !std::move(parts[0]);
    case Op::And: return std::move(parts[0]) & std::move(parts[1]);
    case Op::Or: return std::move(parts[0]) | std::move(parts[1]);
    case Op::Equal: return equal(std::move(parts[0]), std::move(parts[1]));
    case Op::Select:
      if (parts[1] == parts[2]) return std::move(parts[1]);
      return select(std::move(parts[0]), std::move(parts[1]), std::move(parts[2]));
    default: return {term.op, term.sort, term.value, term.column, std::move(parts)};
  }
}

Footprint footprint_of(const Stage& stage) {
  Footprint footprint;
  each_term_outside_actions(stage, [&](const Term& term) { note_reads(term, footprint); });
  each_action(stage, [&](const Action& action) { note(action, footprint); });
  each_driven_wire(stage, [&](WireId wire) { footprint.wires_driven.insert(wire); });
  return footprint;
}

void drop_unnamed(Network& network) {
  drop_unnamed(network, Op::Wire, network.wires);
  drop_unnamed(network, Op::Register, network.registers);
  drop_unnamed(network, Op::Size, network.queues);
}

}  // namespace vigil::automata
