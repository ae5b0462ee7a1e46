#include "vigil/passes/layout/pack.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "vigil/automata/moves.h"
#include "vigil/automata/ranges.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/attempt.h"

namespace vigil::passes {
namespace {

using namespace automata;

constexpr LocationId kFirst{0};

Term no_row() { return constant(Sort::Row, kNoRow); }

const Term* register_set_by(const Action& action) {
  const auto* assign = std::get_if<Assign>(&action);
  return assign != nullptr && assign->place.op == Term::Op::Register ? &assign->place : nullptr;
}

/// By register, the one automaton that assigns to it, or null if anything else does.
std::map<std::int64_t, const Automaton*> writers_in(const Network& network) {
  std::map<std::int64_t, const Automaton*> writers;
  const auto note = [&](const Actions& actions, const Automaton* writer) {
    for (const Action& action : actions) {
      const Term* reg = register_set_by(action);
      if (reg == nullptr) continue;
      const Automaton*& known = writers.try_emplace(reg->value, writer).first->second;
      if (known != writer) known = nullptr;
    }
  };
  for (const Automaton* automaton : automata_of(network)) {
    for (const Edge& edge : automaton->edges) note(edge.actions, automaton);
  }
  for (const Stage& stage : network.stages) {
    if (const auto* replay = std::get_if<Replay>(&stage)) note(replay->consume, nullptr);
  }
  return writers;
}

/// Whether the edge keeps it true that the register has no row just at the first location.
bool keeps_in_step(const Edge& edge, const Term& reg) {
  const Term* last = nullptr;
  for (const Action& action : edge.actions) {
    const Term* place = register_set_by(action);
    if (place != nullptr && *place == reg) last = &std::get<Assign>(action).value;
  }
  if (last == nullptr) return edge.to == edge.from;
  return *last == (edge.to == kFirst ? no_row() : this_row());
}

void replace_location(Automaton& automaton, const Term& reg) {
  const auto is_at = [&](LocationId here) { return is(equal(reg, no_row()), here == kFirst); };
  for (Edge& edge : automaton.edges) {
    edge.guard = is_at(edge.from) & located(edge.guard, edge.from);
    for_each_term(edge.actions, [&](Term& term) { term = located(term, edge.from); });
    edge.from = edge.to = kFirst;
  }
  for (Output& output : automaton.outputs) {
    output.value = rewritten(output.value, [&](const Term& part) -> std::optional<Term> {
      if (part.op != Term::Op::At) return std::nullopt;
      return is_at(static_cast<LocationId>(part.value));
    });
  }
  automaton.locations = {"running"};
}

void drop_told_locations(Network& network, Context& context) {
  const std::map<std::int64_t, const Automaton*> writers = writers_in(network);
  for (Automaton* automaton : automata_of(network)) {
    if (automaton->locations.size() != 2 || automaton->code != Code::Branches) continue;
    for (const auto& [id, writer] : writers) {
      Register& declared = network.registers[id];
      const Term reg{Term::Op::Register, Sort::Row, id};
      const auto agrees = [&](const Edge& edge) { return keeps_in_step(edge, reg); };
      if (writer != automaton || declared.sort != Sort::Row || declared.initial != kNoRow ||
          declared.role == Role::Shared || !std::ranges::all_of(automaton->edges, agrees)) {
        continue;
      }
      replace_location(*automaton, reg);
      declared.role = Role::State;  // It now keeps the key alive, as the location did.
      context.count("locations told by a register");
      break;
    }
  }
}

}  // namespace

void pack(Module& module, Context& context) {
  for (Network* network : networks_of(module)) {
    if (network->per_key) {
      attempt(module.spec.graph, *network, context,
              [&](Context& tentative) { drop_told_locations(*network, tentative); });
    }
    if (std::exchange(network->packed, true)) continue;
    context.count("networks packed");
    for (const std::optional<Range>& range : narrow_ranges(*network)) {
      if (range) context.count("counts narrowed");
    }
  }
}

}  // namespace vigil::passes
