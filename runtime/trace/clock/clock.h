// Turns the clock's cells into ticks since the first row.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vigil/trace/clock/date_format.h"
#include "vigil/trace/clock/iso8601.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/time_base.h"

namespace vigil::trace {

class Clock {
 public:
  /// Unless `in_order`, times may step back, and so be negative.
  Clock(ClockRequest request, const Bindings& bindings, const Messenger& messenger, bool in_order,
        bool fast_path);

  /// Writes the time of each row, as far as the first that is at fault. `first` is the number of
  /// the table's first row. The first call settles the time base, even from a table with no rows.
  std::optional<RowFault> read(const CellTable& table, RowNumber first, Ticks* times);

  [[nodiscard]] const TimeBase& time_base() const { return base_; }

 private:
  void settle(const CellTable& table);
  void settle_numbers(const CellTable& table, Decimal first);
  std::size_t read_whole_numbers(const CellTable& table, Ticks* times);
  std::size_t read_plain(const CellTable& table, std::size_t row, Ticks* times);
  template <class Parse>
  std::size_t read_while(const CellTable& table, std::size_t row, Ticks* times, Parse parse);
  void warn_if_rounded(std::string_view text, std::int64_t line);
  Ticks read_any(std::string_view text);
  std::string_view text_of(const Cell* row);
  Int128 ticks_of(std::string_view text);

  ClockRequest request_;
  const Bindings& bindings_;
  const Messenger& messenger_;
  bool in_order_;
  bool fast_path_;
  bool settled_ = false;
  bool assumes_unit_ = false;
  bool has_rounded_ = false;
  TimeBase base_;
  Int128 origin_ = 0;  ///< In ticks since the clock's own zero.
  std::optional<std::int64_t>
      whole_origin_;  ///< The first number, if it is whole and not negative.
  Ticks last_ = 0;
  /// The ticks in the last digit of a number with so many decimals; 0 if that is not a whole
  /// number.
  std::array<std::uint64_t, 10> ticks_per_digit_{};
  IsoParser iso_;
  std::optional<DateFormat> format_;
  std::string joined_;
};

}  // namespace vigil::trace
