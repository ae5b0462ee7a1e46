#include "vigil/trace/clock/dates.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/clock/complaints.h"
#include "vigil/trace/clock/cursor.h"
#include "vigil/trace/clock/epochs.h"
#include "vigil/trace/clock/spellings.h"

namespace vigil::trace {
namespace {

using Date = Stamp::Date;

std::int64_t whole_seconds(Int128 nanoseconds) {
  // Dividing 128 bits is slow.
  if (const auto narrow = static_cast<std::int64_t>(nanoseconds); narrow == nanoseconds) {
    return floor_divide(narrow, Decimal::kOne);
  }
  return static_cast<std::int64_t>(floor_divide(nanoseconds, Decimal::kOne));
}

bool is_date_in_digits(std::string_view text) {
  const std::optional<Stamp> stamp = scan_stamp(text);
  return stamp && stamp->year >= 1970 && stamp->year < 2100 &&
         start_of_day(stamp->year, stamp->month, stamp->day);
}

std::string_view describe_kind(Date date) {
  if (date == Date::None) return "no date";
  return date == Date::NoYear ? "a date with no year" : "a date with a year";
}

}  // namespace

bool are_dates_in_digits(std::span<const std::string> sample) {
  if (!is_date_in_digits(sample.front())) return false;
  // A count may well pass through short numbers that look like dates.
  return Cursor(sample.front()).digits_ahead() >= 14 ||
         std::ranges::all_of(sample, [](const std::string& text) {
           return is_date_in_digits(text) || !parse_decimal(text);
         });
}

Dates::Dates(const ClockRequest& request, std::optional<int> year,
             std::span<const std::string> sample, const std::string& field,
             const Messenger& messenger, bool in_order)
    : field_(field),
      zone_(request.zone),
      messenger_(messenger),
      format_(request.format.empty() ? std::nullopt : std::optional(DateFormat(request.format))),
      order_(order_in(sample)),
      date_(scan(sample.front()).date),
      lacks_year_(date_ == Date::NoYear && !year),
      calendar_({field, zone_, lacks_year_ ? stand_in_year(sample) : year.value_or(0), !lacks_year_,
                 in_order},
                messenger) {}

Dates::Dates(const ClockRequest& request, const ClockHeritage& heritage, const Messenger& messenger,
             bool in_order)
    : field_(heritage.base.field),
      zone_(request.zone),
      messenger_(messenger),
      format_(request.format.empty() ? std::nullopt : std::optional(DateFormat(request.format))),
      order_(Order::Unknown),
      date_(heritage.dates.omits_year ? Date::NoYear : Date::Full),
      lacks_year_(heritage.base.lacks_year),
      calendar_({field_, zone_, heritage.dates.year, !lacks_year_, in_order}, messenger),
      origin_(heritage.base.origin.billionths),
      first_offset_(heritage.dates.first_offset) {
  if (const std::optional<bool> is_day_first = heritage.dates.is_day_first) {
    order_ = *is_day_first ? Order::DayFirst : Order::MonthFirst;
  }
  if (heritage.base.is_time_of_day) date_ = Date::None;
  calendar_.inherit(heritage);
}

DateHeritage Dates::legacy() const {
  DateHeritage heritage{.first_offset = first_offset_, .omits_year = omits_year()};
  if (order_ != Order::Unknown) heritage.is_day_first = order_ == Order::DayFirst;
  calendar_.bequeath(heritage);
  return heritage;
}

Dates::Order Dates::order_in(std::span<const std::string> sample) const {
  const std::optional<Stamp> first = scan_stamp(sample.front());
  if (format_ || !first || first->date != Date::Unordered) return Order::Unknown;
  const NumericDate spelling = numeric_date_in(sample.front());
  bool ends_in_year = spelling.has_full_year;
  for (const std::string& text : sample) {
    const std::optional<Stamp> stamp = scan_stamp(text);
    if (!stamp || stamp->date != Date::Unordered) continue;
    if (stamp->month > 12 && start_of_day(stamp->year, stamp->day, stamp->month)) {
      return Order::MonthFirst;
    }
    if (!start_of_day(stamp->year, stamp->month, stamp->day)) continue;
    // `31/03/24` may as well start with its year, but `31/03/99` may not.
    if (!spelling.has_full_year &&
        start_of_day(2000 + stamp->day, stamp->month, stamp->year % 100)) {
      continue;
    }
    if (stamp->day > 12) return Order::DayFirst;
    ends_in_year = true;
  }
  return spelling.mark == '.' && ends_in_year ? Order::DayFirst : Order::Unknown;
}

/// Only the length of February depends on it.
int Dates::stand_in_year(std::span<const std::string> sample) const {
  constexpr int kLeapYear = 2000;
  const int first_month = scan(sample.front()).month;
  for (const std::string& text : sample) {
    try {
      const Stamp stamp = scan(text);
      if (stamp.month == 2 && stamp.day == 29) return year_beside(first_month, 2, kLeapYear);
    } catch (const BadCell&) {
      continue;  // It is reported when its row is read.
    }
  }
  return kLeapYear + 2;
}

Stamp Dates::scan(std::string_view text) const {
  if (format_) return format_->parse(text);
  const std::optional<Stamp> stamp = scan_stamp(text);
  if (!stamp) throw BadCell{complain_of_time(text, field_)};
  return stamp->date == Date::Unordered ? ordered(*stamp, text) : *stamp;
}

Stamp Dates::ordered(Stamp stamp, std::string_view text) const {
  if (order_ == Order::Unknown && (std::min(stamp.day, stamp.month) > 12 || stamp.month == 0)) {
    throw BadCell{complain_of_time(text, field_)};
  }
  if (order_ == Order::Unknown) throw BadCell{complain_of_order(text, field_), false};
  const bool is_day_first = order_ == Order::DayFirst;
  if (!is_day_first) std::swap(stamp.day, stamp.month);
  if (stamp.month > 12 && stamp.day <= 12) {
    throw BadCell{fmt::format("{} cannot have its {} first, as other rows have", excerpt(text),
                              is_day_first ? "day" : "month"),
                  false};
  }
  stamp.date = Date::Full;
  stamp.spelling = is_day_first ? "day, month and year" : "month, day and year";
  return stamp;
}

Ticks Dates::read(std::string_view text, std::int64_t line, Ticks previous) {
  const Sighting row{scan(text), text, line};
  const Stamp& stamp = row.stamp;
  if (stamp.date != date_) {
    throw BadCell{fmt::format("{} has {}, but the first row's time has {}", excerpt(text),
                              describe_kind(stamp.date), describe_kind(date_))};
  }
  const std::int64_t seconds = calendar_.place(
      row, origin_ ? std::optional(whole_seconds(*origin_ + previous)) : std::nullopt);
  const Int128 instant = Int128{seconds} * Decimal::kOne + stamp.billionths;
  if (!origin_) {
    origin_ = instant;
    first_offset_ = stamp.offset;
    announce(stamp, text);
  }
  const auto time = static_cast<Ticks>(instant - *origin_);
  if (time != instant - *origin_) {
    throw BadCell{excerpt(text) + " is more than 292 years from the first row's time"};
  }
  if (calendar_.is_steady(seconds)) {
    shapes_.learn(text, stamp, time);
  } else {
    shapes_.forget();
  }
  return time;
}

std::optional<Ticks> Dates::read_quietly(std::string_view text, Ticks latest,
                                         Shapes& shapes) const {
  try {
    const Sighting row{scan(text), text};
    if (row.stamp.date != date_) return std::nullopt;
    const auto seconds = calendar_.place_quietly(row, whole_seconds(*origin_ + latest));
    if (!seconds) return std::nullopt;
    const Int128 exact = Int128{*seconds} * Decimal::kOne + row.stamp.billionths - *origin_;
    const auto time = static_cast<Ticks>(exact);
    if (time != exact) return std::nullopt;
    shapes.learn(text, row.stamp, time);
    return time;
  } catch (const BadCell&) {
    return std::nullopt;
  }
}

void Dates::announce(const Stamp& first, std::string_view text) const {
  messenger_.observe("clock format", format_ && first.spelling.empty() ? "%s" : first.spelling);
  if (date_ != Date::None) {
    messenger_.observe("zone", first.offset    ? "given with each time"
                               : zone_.empty() ? "UTC, since none is given"
                                               : zone_);
  }
  if (format_) return;
  const auto note = [&](std::string_view reading) {
    messenger_.note(fmt::format("the clock {} starts at {}, and is read as {}", excerpt(field_),
                                excerpt(text), reading));
  };
  if (order_ != Order::Unknown) note(first.spelling);
  if (parse_decimal(text)) note("dates; if it is a count, declare its unit");
  if (date_ == Date::None && first.second_digits.empty() && is_digit(text.back())) {
    note("hours and minutes; for minutes and seconds, declare the format \"%M:%S\"");
  }
}

void Dates::describe(TimeBase& base) const {
  base.origin.billionths = origin_.value_or(0);
  base.is_time_of_day = date_ == Date::None;
  base.lacks_year = lacks_year_;
  base.zone = zone_;
}

Stamp Dates::scan_typed(std::string_view typed) const {
  std::optional<Stamp> stamp = scan_stamp(typed);
  if (format_) {
    try {
      return format_->parse(typed);
    } catch (const BadCell&) {
      if (!stamp || stamp->date == Date::Unordered) throw;
    }
  }
  if (stamp && stamp->date == Date::Unordered && order_ != Order::Unknown) {
    return ordered(*stamp, typed);
  }
  return scan_typed_time(typed);
}

Int128 Dates::ticks_at(std::string_view typed, bool is_end) const {
  const Int128 origin = origin_.value_or(0);
  const auto refuse_year = [&] {
    throw BadCell{
        fmt::format("{} is in a certain year, but the clock's dates have none; write it "
                    "as they are written, or {}",
                    excerpt(typed), kYearAdvice)};
  };
  const std::optional<Duration> length = parse_duration(typed);
  if (length && date_ == Date::None && length->unit) {
    return scale(length->amount, nanoseconds_in(*length->unit)) - origin;
  }
  if (const std::optional<Int128> epoch = length ? epoch_in(*length) : std::nullopt;
      epoch && date_ != Date::None && !(format_ && format_->matches(typed))) {
    if (lacks_year_) refuse_year();
    return *epoch - origin;
  }
  const Stamp stamp = scan_typed(typed);
  if (date_ == Date::None) return ticks_at_time_of_day(stamp, typed);
  if (lacks_year_ && stamp.date == Date::Full) refuse_year();
  const std::int64_t seconds = calendar_.locate({stamp, typed}, whole_seconds(origin), is_end);
  if (first_offset_.value_or(0) != 0 && zone_.empty() && !stamp.offset) {
    messenger_.warn(Messenger::kNoLine,
                    excerpt(typed) +
                        " has no zone, and so is read as UTC, though the trace's times "
                        "are not; add its offset, or pass --time-zone");
  }
  return Int128{seconds} * Decimal::kOne + stamp.billionths - origin;
}

Int128 Dates::ticks_at_time_of_day(const Stamp& stamp, std::string_view typed) const {
  if (stamp.date != Date::None) {
    throw BadCell{excerpt(typed) + " has a date, but the clock holds only times of day"};
  }
  const Int128 origin = origin_.value_or(0);
  const std::int64_t seconds =
      calendar_.locate_time_of_day({stamp, typed}, first_offset_, whole_seconds(origin));
  return Int128{seconds} * Decimal::kOne + stamp.billionths - origin;
}

}  // namespace vigil::trace
