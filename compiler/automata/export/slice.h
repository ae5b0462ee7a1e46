// The parts of a network that decide whether it is violated. The rest serves only reports.
#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "vigil/automata/module.h"

namespace vigil::automata {

struct Slice {
  std::set<WireId> wires;
  std::set<RegisterId> registers;
  std::set<QueueId> queues;
  std::set<std::pair<QueueId, std::uint32_t>> columns;
  std::set<const Automaton*> automata;
  /// The counters from which another stored count is subtracted.
  std::set<RegisterId> origins;
  std::int64_t largest_count = 0;  ///< Of the constants in these parts.

  [[nodiscard]] bool has(const Action& action) const;
  [[nodiscard]] bool has(const Replay& replay) const;
};

/// All that a violation, or one of the wires, depends on. It points into the network.
Slice slice_of(const Network& network, std::set<WireId> wires = {});

}  // namespace vigil::automata
