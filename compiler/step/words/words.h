// Lowers a network to the function that reads 64 rows. See Note [Word code].
#pragma once

#include <map>
#include <optional>
#include <span>

#include "vigil/step/lower/edges.h"
#include "vigil/step/lower/exports.h"
#include "vigil/step/lower/predicates.h"

namespace vigil::step {

/// What the lowering of the unit's `step` has made, so that both use the same state.
struct Lowered {
  const Edges& edges;
  const Predicates& predicates;
  std::span<const Machine> machines;                              ///< One for each automaton.
  const std::map<const automata::Replay*, std::size_t>& replays;  ///< The helper of each.
  Unit& unit;
  const Exports& exports;
  bool is_common;  ///< Whether it makes the exports, rather than reads them.
};

/// None unless the network suits word code, and skips, foresees or has an automaton that runs
/// ahead.
std::optional<Function> lower_words(const logic::Spec& spec, const automata::Network& network,
                                    const Lowered& lowered, Program& program);

}  // namespace vigil::step
