#include "vigil/trace/time_base.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "vigil/trace/clock/cursor.h"
#include "vigil/trace/clock/zone.h"

namespace vigil::trace {
namespace {

std::string format_offset(int seconds) {
  if (seconds == 0) return "Z";
  const int size = std::abs(seconds);
  return fmt::format("{}{:02}:{:02}{}", seconds < 0 ? '-' : '+', size / 3600, size / 60 % 60,
                     size % 60 == 0 ? "" : fmt::format(":{:02}", size % 60));
}

std::string format_date(const TimeBase& base, Int128 nanoseconds) {
  const auto instant = static_cast<std::int64_t>(floor_divide(nanoseconds, Decimal::kOne));
  const std::optional<Zone> zone = base.is_time_of_day ? std::nullopt : Zone::named(base.zone);
  const int offset = zone ? zone->offset_at(instant) : 0;
  const std::int64_t local = instant + offset;
  const std::int64_t days = base.is_elapsed && local >= 0 ? 0 : floor_divide(local, kSecondsInDay);
  const std::int64_t seconds = local - days * kSecondsInDay;
  // Digits are put by hand, since `--all` writes millions of times.
  std::array<char, 96> text{};
  char* end = text.data();
  const auto put = [&](std::int64_t number, char after) {
    if (number >= 0 && number < 10) *end++ = '0';
    end = fmt::format_to(end, FMT_COMPILE("{}"), number);
    *end++ = after;
  };
  if (!base.is_time_of_day) {
    const std::chrono::year_month_day date = date_at(local);
    const auto month = static_cast<unsigned>(date.month());
    const auto day = static_cast<unsigned>(date.day());
    if (base.lacks_year) {
      end = fmt::format_to(end, FMT_COMPILE("{} {} "), kMonthNames[month - 1].substr(0, 3), day);
    } else {
      const auto year = static_cast<int>(date.year());
      year >= 1000 ? put(year, '-') : void(end = fmt::format_to(end, "{:04}-", year));
      put(month, '-');
      put(day, 'T');
    }
  }
  put(seconds / 3600, ':');
  put(seconds / 60 % 60, ':');
  put(seconds % 60, '.');
  // The fraction's own "0" is left out.
  const std::string fraction = to_string(Decimal{nanoseconds - Int128{instant} * Decimal::kOne});
  end = std::copy(fraction.begin() + 1, fraction.end(), end - 1);
  if (base.is_time_of_day && days > 0) end = fmt::format_to(end, " (day {})", days + 1);
  if (!base.is_time_of_day && !base.lacks_year) {
    end = std::ranges::copy(format_offset(offset), end).out;
  }
  return {text.data(), end};
}

}  // namespace

std::string format_time(const TimeBase& base, Ticks time) {
  if (base.kind == TimeBase::Kind::Dates) return format_date(base, base.origin.billionths + time);
  const Int128 billionths = Int128{time} * Decimal::kOne;
  return to_string(
      Decimal{base.origin.billionths +
              (base.ticks_per_number == 1 ? billionths : billionths / base.ticks_per_number)});
}

}  // namespace vigil::trace
