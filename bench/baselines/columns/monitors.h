// Five monitors as a careful programmer would write them for columns in memory. Each takes any
// trace that vigil takes for its sentence, missing values and equal times included, and judges it
// with a closed end.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vigil/monitor/violation.h"
#include "vigil/trace/batch.h"

namespace vigil::bench::by_hand {

struct Found {
  std::int64_t violations = 0;
  RowNumber first = kNoRow;
};

struct Task {
  std::span<const trace::Batch> batches;
  std::span<const std::size_t> columns;  ///< Of the fields, in the order in which they are named.
  Ticks bound = 0;
};

/// For rows on which little happens: they branch, and read no more than they must.
namespace branching {

/// `After {q} until {r}, it is never the case that {p}`
Found absence(const Task& task);
/// `if {latency > 500} then in response {instances >= 8} within bound`, on declared integers.
Found response(const Task& task);
/// `if {p} then it must be the case that {s} has occurred within bound without {z} in between`
Found precedence(const Task& task);
/// `once {p} it remains so for at least bound`
Found duration(const Task& task);

}  // namespace branching

/// The same for rows that cannot be predicted: only a violation takes a branch.
namespace branch_free {

Found absence(const Task& task);
Found response(const Task& task);
Found precedence(const Task& task);
Found duration(const Task& task);

}  // namespace branch_free

/// `if {event == "request"} then in response {"reply"} within bound`, per `id`, which is a text.
Found replies(const Task& task);

// What they have in common.

inline constexpr Ticks kLongAgo = INT64_MIN;

struct Wait {
  Ticks since;
  RowNumber row;
};

inline void blame(Found& found, RowNumber row) {
  ++found.violations;
  found.first = std::min(found.first, row);
}

inline RowNumber row_at(const trace::Batch& batch, std::size_t i) {
  return batch.first + static_cast<RowNumber>(i);
}

inline bool exceeds(const trace::Column& column, std::size_t i, std::int64_t limit) {
  return (std::bit_cast<std::int64_t>(column.payloads[i]) > limit) & (column.tags[i] == Tag::Int);
}

}  // namespace vigil::bench::by_hand
