// Reads the clock of a trace from which rows may be left out, and keeps those from --from to --to.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/trace/choice/selection.h"
#include "vigil/trace/clock/clock.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// A row that is left out has no say in the order of the rest, nor in where time starts. So when
/// any may be, the Clock takes times as they come, and `conclude` sees to both.
class Timeline {
 public:
  Timeline(const Input& input, const ReadOptions& options);

  /// Drops the rows that have no time or one that is not chosen, and those in `refused`, which is
  /// in order. These are read too, as they may show that midnight has passed or which is the day
  /// and which the month; but they are never at fault. The first few, the `banners`, are bad rows
  /// that do not settle the clock. Throws Error.
  void read(Selection& rows, std::span<const std::size_t> refused, std::size_t banners = 0);
  /// Whether a row has settled the clock, in this file or an earlier one.
  [[nodiscard]] bool has_started() const { return clock_.start().has_value(); }
  /// Once no more rows will be dropped. `first` is how many were handed over before.
  void conclude(Selection& rows, RowNumber first);

  /// Rows from the first of a lane's on, which are all chosen or all not.
  struct Run {
    std::size_t rows;
    bool are_chosen;
  };

  /// Whether a lane may be made (see Note: Lanes), and from which clock.
  [[nodiscard]] bool is_settled() const { return has_read_ && (chosen_ || !has_limits()); }
  [[nodiscard]] const Clock* clock() const { return counts_rows() ? nullptr : &clock_; }
  /// As many of a lane's rows as are not at fault. `number` is that of the first in its file.
  [[nodiscard]] Run vet(std::span<const Ticks> times, std::size_t in_order, RowNumber number) const;
  /// Does for some of those rows what `read` and `conclude` do.
  void pass(std::span<Ticks> times, RowNumber number, bool are_chosen, RowNumber first);

  [[nodiscard]] const TimeBase& time_base() const { return shift_ ? shifted_ : clock_.time_base(); }
  /// Sets the clock, as of the last row or else of the first.
  void bequeath(Heritage& heritage, bool has_kept_rows) const;
  void bequeath_start(Heritage& heritage, bool has_kept_rows) const;
  /// Ends the warning that no row was chosen.
  [[nodiscard]] std::string extent() const;

 private:
  [[nodiscard]] bool counts_rows() const { return clock_.time_base().kind == TimeBase::Kind::Rows; }
  [[nodiscard]] bool has_limits() const { return choice_.from || choice_.to; }
  [[nodiscard]] Int128 limit(const std::string& flag, const std::string& typed,
                             bool is_first) const;
  void choose(Selection& rows);

  const Messenger& messenger_;
  Choice choice_;
  bool skips_bad_rows_;
  bool in_order_;
  bool leaves_out_;
  Clock clock_;
  bool has_read_ = false;                            ///< Some row, and so settled the clock.
  std::optional<std::pair<Int128, Int128>> chosen_;  ///< The first and the last time.
  Ticks earliest_ = INT64_MAX;                       ///< Of all rows.
  Ticks latest_ = INT64_MIN;
  std::vector<std::size_t> unchosen_;
  std::optional<Ticks> shift_;  ///< The clock's time for the first row that was kept.
  Ticks last_ = INT64_MIN;
  TimeBase shifted_;
};

}  // namespace vigil::trace
