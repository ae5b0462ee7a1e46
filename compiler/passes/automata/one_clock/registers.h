// Rewrites a queue as one entry, in registers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/automata/module.h"

namespace vigil::passes {

/// The one that stays when there would be two.
enum class Entry : std::uint8_t { Oldest, Newest };

/// Removes the queue, so that later ones move up. No automaton gets more than `budget` locations.
void put_in_registers(automata::Network& network, automata::QueueId queue, Entry kept,
                      std::size_t budget);

}  // namespace vigil::passes
