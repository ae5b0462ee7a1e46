// What a monitor without a heap takes: the room in its queues, its bytes, and its work for a row.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/emit/emit.h"
#include "vigil/emit/key_room.h"
#include "vigil/emit/timing.h"
#include "vigil/step/program.h"

namespace vigil::emit {

struct Room {
  std::int64_t entries = 0;
  std::string source;       ///< Where the number comes from.
  bool expendable = false;  ///< As in automata::Extent.
  /// Whether `entries` also limits the rows that the queue stands for.
  bool limits_rows = true;
};

/// By queue. Adds an error for a property that cannot be bounded, or that needs the heap for text.
std::vector<Room> room_for(const logic::Spec& spec, const step::Unit& unit, const Timing& timing,
                           const Options& options, std::vector<Diagnostic>& diagnostics);

/// The bytes of a scalar variable, or of a Value, a Kept or a Sum.
std::int64_t bytes_of(const step::Variable& variable, const step::Program& program);

struct Budget {
  std::int64_t state_bytes = 0;  ///< Where a pointer takes 8 bytes; no more where it takes fewer.
  std::int64_t saved_bytes = 0;
  /// An upper bound on the tests and simple statements of one step, if there is one.
  std::optional<std::int64_t> work = 0;
};

/// `rooms` is empty for a monitor with a heap, of which only `state_bytes` then means anything. For
/// a unit with keys, this is all that it takes; `keys` are the most that it may have, or 0 if they
/// are on the heap.
Budget budget_of(const step::Program& program, const step::Unit& unit,
                 const std::vector<Room>& rooms, bool no_heap, std::int64_t keys = 0);

/// That of a table of keys, without their states.
Budget budget_of(const std::optional<KeyRoom>& room);

}  // namespace vigil::emit
