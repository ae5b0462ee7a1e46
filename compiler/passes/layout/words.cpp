#include "vigil/passes/layout/words.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "vigil/automata/latches.h"
#include "vigil/automata/walk.h"

namespace vigil::passes {
namespace {

using namespace automata;

constexpr LocationId kOff{0};
constexpr LocationId kOn{1};

Term with(const Term& term, const Term& part, const Term& in_its_place) {
  return rewritten(
      term, [&](const Term& t) { return t == part ? std::optional(in_its_place) : std::nullopt; });
}

/// The assignment that ends the stage's only edge, if that is taken on each row and sets a flag
/// that starts false and that nothing else names.
const Assign* own_flag(const Network& network, const Stage& stage) {
  const auto* automaton = std::get_if<Automaton>(&stage);
  if (automaton == nullptr || automaton->locations.size() != 1 || automaton->edges.size() != 1 ||
      !automaton->outputs.empty()) {
    return nullptr;
  }
  const Edge& edge = automaton->edges[0];
  if (edge.phase != Phase::Take || !edge.guard.is(true) || edge.actions.empty()) return nullptr;
  const auto* last = std::get_if<Assign>(&edge.actions.back());
  if (last == nullptr || last->place.op != Term::Op::Register || last->place.sort != Sort::Flag ||
      network.registers[last->place.value].initial != 0) {
    return nullptr;
  }
  const auto sets_it = [&](const Action& action) {
    const auto* assign = std::get_if<Assign>(&action);
    return assign != nullptr && assign->place == last->place;
  };
  const auto names_it = [&](const Stage& other) {
    const auto id = static_cast<RegisterId>(last->place.value);
    const Footprint seen = footprint_of(other);
    return seen.registers_read.contains(id) || seen.registers_written.contains(id);
  };
  const bool is_own = std::ranges::count_if(edge.actions, sets_it) == 1 &&
                      std::ranges::count_if(network.stages, names_it) == 1;
  return is_own ? last : nullptr;
}

/// Puts a latch before the stage, in place of its flag.
bool split_off_flag(Network& network, std::size_t position, std::vector<bool>& ahead) {
  const Assign* assign = own_flag(network, network.stages[position]);
  if (assign == nullptr) return false;
  const Term place = assign->place;
  const std::string name = network.registers[place.value].name;
  const auto wire = static_cast<WireId>(network.wires.size());
  Automaton latch{name,
                  {"off", "on"},
                  {{Phase::Take, kOff, with(assign->value, place, flag(false)), {}, kOn},
                   {Phase::Take, kOn, !with(assign->value, place, flag(true)), {}, kOff}},
                  {{wire, at(kOn), true}}};
  if (has_part(assign->value, Term::Op::At) || !latch_of(latch, ahead)) return false;

  network.wires.push_back({name});
  ahead.push_back(false);
  const Term before{Term::Op::Wire, Sort::Flag, static_cast<std::int64_t>(wire)};
  Stage& stage = network.stages[position];
  std::get<Automaton>(stage).edges[0].actions.pop_back();
  for_each_term(stage, [&](Term& term) { term = with(term, place, before); });
  network.stages.emplace(network.stages.begin() + static_cast<std::ptrdiff_t>(position),
                         std::move(latch));
  return true;
}

void choose_words(const logic::Graph& graph, Network& network, Context& context) {
  std::vector<bool> ahead(network.wires.size());
  for (std::size_t i = 0; i < network.stages.size(); ++i) {
    if (split_off_flag(network, i, ahead)) context.count("flags made latches");
    auto* automaton = std::get_if<Automaton>(&network.stages[i]);
    if (automaton != nullptr && automaton->code != Code::Words &&
        fits_words(graph, network, *automaton, ahead)) {
      automaton->code = Code::Words;
      context.count(latch_of(*automaton, ahead) ? "latches run on words"
                                                : "timed operators run on words");
    }
    runs_ahead(graph, network, network.stages[i], ahead);
  }
}

}  // namespace

void words(Module& module, Context& context) {
  if (context.target != Target::Batches) return;
  for (Network* network : networks_of(module)) {
    if (suits_words(module.spec, *network)) choose_words(module.spec.graph, *network, context);
  }
}

}  // namespace vigil::passes
