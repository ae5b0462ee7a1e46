#include "vigil/passes/layout/profile.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "vigil/automata/bulk_registers.h"
#include "vigil/automata/construct/builder.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/sample.h"

namespace vigil::passes {
namespace {

using namespace automata;

/// Probe 0 ends a row. Then come one for each wire, and one for each edge of the stages in turn.
constexpr RowNumber kEndOfRow = 0;

Violate probe(std::size_t number) {
  return {constant(Sort::Row, static_cast<RowNumber>(number)), now(), count(1), Cause::Later};
}

void add_probes(Network& network) {
  network.inquiry.reset();
  network.memo.reset();
  network.readings.clear();
  network.skips = false;
  const auto reports = [](const Action& action) { return std::holds_alternative<Violate>(action); };
  for (Automaton* automaton : automata_of(network)) {
    automaton->code = Code::Branches;
    for (Edge& edge : automaton->edges) std::erase_if(edge.actions, reports);
  }
  std::size_t next = 1 + network.wires.size();
  std::vector<Stage> added;
  for (Stage& stage : network.stages) {
    if (auto* replay = std::get_if<Replay>(&stage)) {
      std::erase_if(replay->consume, reports);
      continue;
    }
    for (const WireId wire : footprint_of(stage).wires_driven) {
      added.emplace_back(on_each_row("holds", Builder::read(wire), {probe(1 + index(wire))}));
    }
    if (auto* automaton = std::get_if<Automaton>(&stage)) {
      for (Edge& edge : automaton->edges) edge.actions.emplace_back(probe(next++));
    }
  }
  added.emplace_back(on_each_row("row", flag(true), {probe(kEndOfRow)}));
  std::ranges::move(added, std::back_inserter(network.stages));
}

/// The misses of a predictor that goes by the last few ways, for each miss of one that always names
/// the likeliest.
double surprise_of(std::span<const std::size_t> ways) {
  constexpr unsigned kHistoryBits = 12;
  struct Guess {
    std::size_t way = 0;
    bool is_sure = false;
  };
  std::vector<Guess> guesses(std::size_t{1} << kHistoryBits);
  std::map<std::size_t, std::size_t> counts;
  std::size_t history = 0;
  std::size_t misses = 0;
  std::size_t likeliest = 0;
  for (const std::size_t way : ways) {
    Guess& guess = guesses[history];
    if (guess.way != way) ++misses;
    guess = {guess.is_sure ? guess.way : way, guess.way == way};
    history = ((history << 1) ^ way) % guesses.size();
    likeliest = std::max(likeliest, ++counts[way]);
  }
  if (likeliest == ways.size()) return 0;
  return std::min(1.0, static_cast<double>(misses) / static_cast<double>(ways.size() - likeliest));
}

/// `first` is the probe of the automaton's first edge.
void measure(const Automaton& automaton, std::size_t first, std::span<const RowNumber> probes,
             Rates& rates) {
  std::vector<std::size_t> ways{0};  // For each row, 0 or else 1 more than its last edge.
  std::size_t moves = 0;
  for (const RowNumber number : probes) {
    const std::size_t edge = static_cast<std::size_t>(number) - first;
    if (number == kEndOfRow) ways.push_back(0);
    if (edge >= automaton.edges.size()) continue;
    ways.back() = edge + 1;
    if (automaton.edges[edge].to != automaton.edges[edge].from) ++moves;
  }
  rates.moves = std::min(1.0, static_cast<double>(moves) / static_cast<double>(ways.size()));
  rates.surprise = surprise_of(ways);
}

bool ends_still(const Edge& edge) {
  return edge.to != edge.from || !std::ranges::all_of(edge.actions, [](const Action& action) {
           const auto* assign = std::get_if<Assign>(&action);
           return assign != nullptr &&
                  std::ranges::all_of(cases_of(*assign), [](const Bulk& assigned) {
                    return in_bulk(assigned).has_value();
                  });
         });
}

std::size_t busy_rows(const Network& network, std::span<const RowNumber> probes) {
  std::vector<bool> is_move(1 + network.wires.size());
  for (const Stage& stage : network.stages) {
    const auto* automaton = std::get_if<Automaton>(&stage);
    if (automaton == nullptr) continue;
    for (const Edge& edge : automaton->edges) {
      is_move.push_back(automaton->code != Code::Words && ends_still(edge));
    }
  }
  std::size_t busy = 0;
  bool has_moved = false;
  for (const RowNumber number : probes) {
    has_moved = has_moved || is_move[number];
    if (number == kEndOfRow && std::exchange(has_moved, false)) ++busy;
  }
  return busy;
}

}  // namespace

Profile::Profile(const Module& module, const Context& context) {
  if (!context.sample) return;
  Module probed = module;
  std::ranges::for_each(probed.networks, add_probes);
  const std::vector<std::vector<RowNumber>> seen = context.sample->violations_of(probed);
  for (const Network& network : module.networks) {
    const std::vector<RowNumber>& probes = seen[network.property];
    const auto rows = static_cast<double>(std::ranges::count(probes, kEndOfRow));
    if (rows == 0) continue;
    busy_[&network] = static_cast<double>(busy_rows(network, probes)) / rows;
    Rates rates{.has_keys = network.per_key.has_value()};
    for (std::size_t wire = 0; wire < network.wires.size(); ++wire) {
      const auto holds = std::ranges::count(probes, static_cast<RowNumber>(1 + wire));
      rates.wires[static_cast<WireId>(wire)] = static_cast<double>(holds) / rows;
    }
    std::size_t first = 1 + network.wires.size();
    for (const Stage& stage : network.stages) {
      const auto* automaton = std::get_if<Automaton>(&stage);
      if (automaton == nullptr) continue;
      measure(*automaton, first, probes, measured_[automaton] = rates);
      first += automaton->edges.size();
    }
  }
}

Rates Profile::rates_of(const Network& network, const Automaton& automaton) const {
  const auto found = measured_.find(&automaton);
  return found != measured_.end() ? found->second : Rates{.has_keys = network.per_key.has_value()};
}

double Profile::busy_share(const Network& network) const {
  const auto found = busy_.find(&network);
  return found != busy_.end() ? found->second : 0;
}

}  // namespace vigil::passes
