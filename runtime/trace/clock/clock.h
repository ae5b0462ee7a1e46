// Turns the clock's cells into ticks since the first row.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/clock/dates.h"
#include "vigil/trace/clock/kinds.h"
#include "vigil/trace/clock/plain_numbers.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/heritage.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/time_base.h"

namespace vigil::trace {

class Clock {
 public:
  /// Unless `in_order`, times may step back, and so be negative.
  Clock(ClockRequest request, std::optional<int> year, Bindings& bindings,
        const Messenger& messenger, bool in_order, bool fast_path);

  /// Writes the time of each row from `row` on, as far as the first that is at fault; a call may
  /// go on from the row after that. `first` is the number of the table's first row. The first row
  /// that has a time settles the time base, as does a table with no rows.
  std::optional<RowFault> read(const CellTable& table, std::size_t row, RowNumber first,
                               Ticks* times);

  /// A time that the user typed, in ticks since the first row; one between two ticks goes to the
  /// later if `rounds_up`. Requires a row to have been read, on a clock that does not count rows.
  /// Throws BadCell.
  [[nodiscard]] Int128 ticks_at(std::string_view typed, bool rounds_up) const;

  /// What is wrong with a row whose time lies before `latest`.
  [[nodiscard]] std::string complain_of_step(const Cell* row, Ticks latest);

  /// For a live log, so that no error advises it.
  void rule_out_sorting() { may_sort_ = false; }

  [[nodiscard]] const TimeBase& time_base() const { return base_; }

  /// The time of the last row that was read, here or by a lane (see Note: Lanes).
  [[nodiscard]] Ticks last() const { return last_; }
  void pass(Ticks last) { last_ = last; }

  /// Before any row: goes on from an earlier file (see Note: Generations).
  void inherit(const ClockHeritage& heritage);
  /// As of the last row, and as it was inherited or first settled. Nothing if no row had a time.
  [[nodiscard]] std::optional<ClockHeritage> legacy() const;
  [[nodiscard]] const std::optional<ClockHeritage>& start() const { return start_; }

 private:
  friend class LaneClock;

  void settle(const CellTable& table, std::size_t row);
  void settle_afresh(const CellTable& table, std::size_t row);
  void settle_as_inherited(const CellTable& table, std::size_t row);
  void settle_numbers(std::span<const std::string> sample, Decimal first);
  void join_date(std::string_view first, std::int64_t line);
  void vet_kind(const CellTable& table, std::size_t row);
  [[nodiscard]] bool rivals_first(const Cell* row);
  std::vector<std::string> sample_of(const CellTable& table, std::size_t row);
  std::size_t read_plain(const CellTable& table, std::size_t row, Ticks* times);
  std::size_t take_in_order(const Ticks* times, std::size_t count);
  std::size_t read_dates(const CellTable& table, std::size_t row, Ticks* times);
  Ticks read_number(std::string_view text, std::int64_t line);
  void watch_rounding(std::string_view text, Decimal number, std::int64_t line);
  [[nodiscard]] Int128 ticks_at_date(std::string_view typed, bool is_end) const;
  std::string_view join(const Cell* row);
  std::string_view text_of(const Cell* row);

  ClockRequest request_;
  std::optional<int> year_;
  Bindings& bindings_;
  const Messenger& messenger_;
  bool in_order_;
  bool fast_path_;
  bool may_sort_ = true;
  bool settled_ = false;
  bool assumes_unit_ = false;
  bool has_rounded_ = false;
  std::optional<TimeKind> lone_kind_;  ///< The first row's, if its table did not bear it out.
  std::optional<Decimal> last_coarse_;
  std::optional<ClockHeritage> start_;
  TimeBase base_;
  Int128 origin_ = 0;  ///< In ticks since the clock's own zero.
  Ticks last_ = 0;
  std::optional<PlainNumbers> numbers_;
  std::vector<const Bindings::Slot*> slots_;  ///< Those whose cells make up a time.
  std::optional<Dates> dates_;
  std::string joined_;
};

}  // namespace vigil::trace
