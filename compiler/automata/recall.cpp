#include "vigil/automata/recall.h"

#include <algorithm>
#include <set>
#include <vector>

#include "vigil/automata/construct/since.h"
#include "vigil/automata/walk.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

std::optional<logic::IntervalId> interval_of(const Automaton& automaton) {
  std::optional<logic::IntervalId> found;
  const auto look = [&](const Term& part) {
    if (part.op == Op::Lower || part.op == Op::Upper) {
      found = static_cast<logic::IntervalId>(part.value);
    }
  };
  for (const Edge& edge : automaton.edges) for_each_part(edge.guard, look);
  for_each_part(automaton.outputs[0].value, look);
  return found;
}

/// An operand is a constant, a wire or its negation.
std::vector<Term> possible_operands(const std::set<WireId>& wires) {
  std::vector<Term> terms{flag(true), flag(false)};
  for (const WireId wire : wires) {
    terms.push_back(Builder::read(wire));
    terms.push_back(!Builder::read(wire));
  }
  return terms;
}

bool is_built_for(const Recall& recall, const logic::Graph& graph, const Automaton& automaton) {
  // So that what is added gets the automaton's own ids.
  Network scratch;
  scratch.wires.resize(index(automaton.outputs[0].wire));
  if (recall.clock) scratch.registers.resize(recall.clock->value);
  if (recall.runs) scratch.queues.resize(index(*recall.runs));
  Builder builder(scratch, graph);
  const Automaton built = since_automaton(builder, recall.lasts, recall.begins, recall.timing);
  return built.locations.size() == automaton.locations.size() && built.edges == automaton.edges &&
         built.outputs == automaton.outputs;
}

bool has_own_state(const Recall& recall, const Network& network) {
  const auto names_it = [&](const Stage& stage) {
    const Footprint seen = footprint_of(stage);
    if (recall.runs) {
      return seen.queues_read.contains(*recall.runs) || seen.queues_written.contains(*recall.runs);
    }
    const auto id = static_cast<RegisterId>(recall.clock->value);
    return seen.registers_read.contains(id) || seen.registers_written.contains(id);
  };
  const bool is_plain = !recall.runs || !network.queues[index(*recall.runs)].run_length;
  return is_plain && std::ranges::count_if(network.stages, names_it) == 1;
}

}  // namespace

std::optional<Recall> recall_of(const logic::Graph& graph, const Network& network,
                                const Automaton& automaton) {
  if (automaton.outputs.size() != 1 || automaton.locations.size() > 2) return std::nullopt;
  const std::optional<logic::IntervalId> interval = interval_of(automaton);
  if (!interval) return std::nullopt;
  const Footprint seen = footprint_of(automaton);
  if (seen.wires_read.size() > 2 ||
      seen.registers_written.size() + seen.queues_written.size() != 1) {
    return std::nullopt;
  }
  Recall recall{.timing = {*interval, automaton.outputs[0].before_row}};
  if (seen.queues_written.empty()) {
    const auto id = static_cast<std::int64_t>(*seen.registers_written.begin());
    recall.clock = Term{Op::Register, Sort::Time, id};
    recall.keeps_latest = graph[*interval].upper.has_value();
  } else {
    recall.runs = *seen.queues_written.begin();
  }
  const std::vector<Term> operands = possible_operands(seen.wires_read);
  for (const Term& lasts : operands) {
    recall.lasts = lasts;
    for (const Term& begins : operands) {
      recall.begins = begins;
      if (!is_built_for(recall, graph, automaton)) continue;
      return has_own_state(recall, network) ? std::optional(recall) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace vigil::automata
