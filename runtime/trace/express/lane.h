// A short cut from text to columns, for the rows of a trace that hold no surprise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "vigil/monitor/types.h"
#include "vigil/trace/fields/arena.h"
#include "vigil/trace/fields/columns.h"

// Note: Lanes
// The general path settles a trace's header, bindings and clock on its first rows. A lane is made
// from what was settled, and changes none of it, so lanes can read several parts of a file at once.
// It vouches for a row only if the general path would give the same values, warn of nothing and
// learn nothing. At any other row it stops: the general path takes over for a stretch, and then a
// new lane is made. The order of times, types of event and members of records are for its caller to
// watch, which may take fewer rows than the lane has read.

namespace vigil::trace {

class Clock;

/// What a lane is made from, beside what its splitter knows. It keeps copies of what may change.
struct LaneTerms {
  /// Cells of a field that would still earn a warning (see Doubts).
  struct Suspects {
    bool markers = false;    ///< Text such as `NA`.
    bool spellings = false;  ///< A float such as `1.10` or `1e3`, unless it is a JSON number.
  };

  const Clock* clock = nullptr;    ///< Settled; or null if it counts rows, and no time is written.
  std::vector<Suspects> suspects;  ///< For each field of the schema.
};

/// What a lane writes. Each array has kSlack rows past the capacity, for it to scribble on.
struct LaneRows {
  static constexpr std::size_t kSlack = 128;

  LaneRows(std::size_t fields, std::size_t most_rows)
      : capacity(most_rows), columns(fields, most_rows + kSlack), times(most_rows + kSlack) {}

  void clear() {
    rows = 0;
    extra_lines.clear();
    arena.clear();
  }

  std::size_t capacity;
  std::size_t rows = 0;
  ColumnStore columns;       ///< Every field's tags are written, even if it is bound to no name.
  std::vector<Ticks> times;  ///< As Clock::read gives them, in whatever order.
  /// For each line feed that ends no row, as in quotes or on a blank line, how many rows start
  /// before it. In order.
  std::vector<std::uint32_t> extra_lines;
  Arena arena;  ///< For text that is not as it stands in the trace.
};

/// One thread's reader of rows (see Note: Lanes).
class Lane {
 public:
  virtual ~Lane() = default;

  /// Fills `out`, which is clear, with whole rows from the start of `text`, up to its capacity.
  /// Gives the bytes that it is done with, which end with a line feed; no two rows share a line.
  /// It may stop at any row and be called again from there: only 0 means that it declines. The
  /// outcome depends on nothing but `text` and the capacity, and never on earlier calls.
  ///
  /// `text` ends with a line feed, perhaps within a row. It may start within one too, since a
  /// thread guesses where rows start. kPadding bytes of any value can be read on either side of it.
  /// Values may point into it. It throws no Error.
  virtual std::size_t read(std::string_view text, LaneRows& out) = 0;

  /// For another thread. It is called between reads, on this lane's own thread.
  [[nodiscard]] virtual std::unique_ptr<Lane> clone() const = 0;
};

/// Rows that went by lane, as the general path is told of them.
struct Passage {
  std::size_t rows = 0;
  std::int64_t last_row_line = 0;  ///< Where the last of them starts, if there are any.
  std::int64_t next_line = 0;      ///< Of the first byte after them.
};

}  // namespace vigil::trace
