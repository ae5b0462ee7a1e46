// A trace of any length as a bounded number of slices.
//
// Note [Thinning]. Rows share a slice if they share a cell of two grids, one of positions and one
// of times. Each grid has at most `cells` cells, whose size is a power of two. So as the trace
// grows or the budget shrinks, cells only ever join, and no row need be read again. A slice keeps
// counts and extremes, which lose no spike and no single row when they are joined.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "vigil/monitor/types.h"
#include "vigil/monitor/value.h"
#include "vigil/trace/batch.h"

namespace vigil::view {

struct Slice {
  RowNumber begin;  ///< Positions, as in run::Witness.
  RowNumber end;
  RowNumber row;  ///< The first one's number in the file.
  Ticks from;
  Ticks to;
  bool is_pinned;
};

struct Extremes {
  double least = std::numeric_limits<double>::infinity();  ///< Of the finite values.
  double most = -std::numeric_limits<double>::infinity();
  bool above = false;  ///< Whether there was an infinite one.
  bool below = false;

  void add(Value value);
  void add(const Extremes& other);
};

/// The rows of a slice on which a probe fails for certain, and those on which it is pending.
struct Count {
  std::int64_t certain = 0;
  std::int64_t pending = 0;

  void add(const Count& other) {
    certain += other.certain;
    pending += other.pending;
  }
};

class Sheet {
 public:
  /// `pins`, ascending, are the positions that get a slice each while there is room. Of the rows
  /// outside `window`, only the nearest on each side is kept.
  Sheet(std::size_t probes, std::size_t signals, std::size_t cells, std::vector<RowNumber> pins,
        std::optional<TickRange> window);

  /// Makes slices for its rows. It may renumber the others.
  void cut(const trace::Batch& batch);
  /// Joins slices, so that there are fewer. False if there cannot be.
  bool thin();

  /// The slice of a position, if it has one. It is quick if that is `hint` or the next.
  [[nodiscard]] std::optional<std::size_t> find(RowNumber position, std::size_t hint) const {
    for (std::size_t i = hint; i < slices.size() && i < hint + 2; ++i) {
      if (slices[i].begin <= position && position < slices[i].end) return i;
    }
    return search(position);
  }

  std::vector<Slice> slices;
  std::vector<std::vector<Count>> counts;       ///< By probe, then by slice.
  std::vector<std::vector<Extremes>> extremes;  ///< By signal, then by slice.

 private:
  [[nodiscard]] std::optional<std::size_t> search(RowNumber position) const;
  /// The indices of the batch's rows that are to be kept, the second excluded.
  std::pair<std::size_t, std::size_t> choose(const trace::Batch& batch);
  void fit_grids(RowNumber end, Ticks last);
  [[nodiscard]] bool may_join(const Slice& a, const Slice& b) const;
  void join_all();
  void resize_columns();

  std::size_t cells_;
  std::vector<RowNumber> pins_;
  TickRange window_;
  bool is_past_window_ = false;
  RowNumber first_position_ = 0;  ///< Where the grids start.
  Ticks first_time_ = 0;
  int position_shift_ = 0;
  int time_shift_ = 0;
};

}  // namespace vigil::view
