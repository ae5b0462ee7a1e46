// Works out as much of a guard as follows from what is assumed of its parts.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "vigil/automata/term.h"

namespace vigil::automata {

/// The values that a term may have. A Flag is 0 or 1.
struct Range {
  std::int64_t least = INT64_MIN;
  std::int64_t most = INT64_MAX;
};

/// Gives nothing for a part of which nothing is assumed.
using Assumption = std::function<std::optional<Range>(const Term&)>;

/// Nothing unless the assumption settles it.
std::optional<bool> truth_of(const Term& guard, const Assumption& assumed);

Assumption is_empty(QueueId queue);

/// Whether the guard is sure to be false while the queue is empty.
inline bool needs_entries(const Term& guard, QueueId queue) {
  return truth_of(guard, is_empty(queue)) == false;
}

}  // namespace vigil::automata
