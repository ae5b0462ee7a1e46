// How many entries a queue can come to hold.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "vigil/automata/module.h"
#include "vigil/monitor/types.h"

namespace vigil::automata {

struct Capacity {
  enum class Basis : std::uint8_t {
    Formula,  ///< The formula alone limits it.
    Period,   ///< It is limited if rows keep to the period.
    NeedsPeriod,
    Unlimited,  ///< It waits for something that has no deadline.
  };
  Basis basis;
  std::int64_t entries = 0;  ///< For Formula and Period.
};

/// `ranges` gives the graph's intervals in ticks, and `period` the least ticks between two rows.
Capacity capacity_of(const Extent& extent, const logic::Graph& graph,
                     std::span<const TickRange> ranges, std::optional<Ticks> period);

}  // namespace vigil::automata
