// A clock that holds dates, or times of day.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vigil/trace/clock/calendar.h"
#include "vigil/trace/clock/date_format.h"
#include "vigil/trace/clock/shapes.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/schema.h"
#include "vigil/trace/time_base.h"

namespace vigil::trace {

class Dates {
 public:
  /// The sample has the first row's text, and those of the other rows at hand. They may show the
  /// order of day and month, and whether there is a 29 February. Throws BadCell for the first.
  Dates(const ClockRequest& request, std::optional<int> year, std::span<const std::string> sample,
        const std::string& field, const Messenger& messenger, bool in_order);
  /// Goes on from the rows of an earlier file.
  Dates(const ClockRequest& request, const ClockHeritage& heritage, const Messenger& messenger,
        bool in_order);

  [[nodiscard]] DateHeritage legacy() const;

  /// In ticks since the first row. `previous` is the last row's time. Throws BadCell.
  Ticks read(std::string_view text, std::int64_t line, Ticks previous);

  /// What `read` would give, if it would learn and say nothing; see Calendar::place_quietly. It
  /// teaches `shapes` the text.
  std::optional<Ticks> read_quietly(std::string_view text, Ticks latest, Shapes& shapes) const;

  /// Reads the rows after one that `read` took, for as long as it can.
  [[nodiscard]] const Shapes& shapes() const { return shapes_; }

  /// As Clock::ticks_at.
  [[nodiscard]] Int128 ticks_at(std::string_view typed, bool is_end) const;

  /// Requires a row to have been read.
  void describe(TimeBase& base) const;
  [[nodiscard]] bool omits_year() const { return date_ == Stamp::Date::NoYear; }
  [[nodiscard]] bool is_elapsed() const { return calendar_.is_elapsed(); }

 private:
  enum class Order : std::uint8_t { Unknown, DayFirst, MonthFirst };

  [[nodiscard]] Order order_in(std::span<const std::string> sample) const;
  [[nodiscard]] int stand_in_year(std::span<const std::string> sample) const;
  [[nodiscard]] Stamp scan(std::string_view text) const;
  [[nodiscard]] Stamp ordered(Stamp stamp, std::string_view text) const;
  [[nodiscard]] Stamp scan_typed(std::string_view typed) const;
  [[nodiscard]] Int128 ticks_at_time_of_day(const Stamp& stamp, std::string_view typed) const;
  void announce(const Stamp& first, std::string_view text) const;

  std::string field_;
  std::string zone_;
  const Messenger& messenger_;
  std::optional<DateFormat> format_;
  Order order_;
  Stamp::Date date_;  ///< The first row's, and so every row's.
  bool lacks_year_;
  Calendar calendar_;
  std::optional<Int128> origin_;
  std::optional<int> first_offset_;
  Shapes shapes_;
};

/// Whether numbers such as `20240331120000` are dates, to judge by those of the sample.
bool are_dates_in_digits(std::span<const std::string> sample);

}  // namespace vigil::trace
