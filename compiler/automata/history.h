// Tells an automaton that looks back from one that only waits.
#pragma once

#include <algorithm>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// Whether it tells others of the past, or has a location other than the first in which nothing
/// waits for the end. To miss a row could then make up a violation.
inline bool remembers_rows(const Automaton& automaton) {
  std::vector<bool> waits(automaton.locations.size());
  for (const Edge& edge : automaton.edges) {
    if (edge.phase == Phase::Finish) waits[index(edge.from)] = true;
  }
  return !automaton.outputs.empty() || std::count(waits.begin() + 1, waits.end(), false) > 0;
}

}  // namespace vigil::automata
