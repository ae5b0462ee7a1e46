#include "vigil/trace/clock/calendar.h"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "vigil/trace/clock/complaints.h"
#include "vigil/trace/fields/cells.h"

namespace vigil::trace {
namespace {

using Date = Stamp::Date;

/// The longest pause between two times of day that is taken to span midnight.
constexpr std::int64_t kLongestClockPause = 3 * kSecondsInHour;
constexpr std::string_view kOffsetAdvice =
    "give the times their offsets, or declare a fixed offset as the zone";

Zone zone_named(const std::string& name) {
  std::optional<Zone> zone = Zone::named(name);
  if (!zone) throw BadCell{fault_in_zone(name).value_or(""), false};
  return *std::move(zone);
}

[[noreturn]] void refuse_as_ambiguous(const Sighting& row, const std::string& reason) {
  throw BadCell{excerpt(row.text) + " " + reason, false};
}

}  // namespace

int year_beside(int month, int other_month, int other_year) {
  constexpr int kMonthsOverNewYear = 9;
  if (std::abs(month - other_month) < kMonthsOverNewYear) return other_year;
  return other_year + (month < other_month ? 1 : -1);
}

Calendar::Calendar(Setting setting, const Messenger& messenger)
    : setting_(std::move(setting)),
      messenger_(messenger),
      zone_(zone_named(setting_.zone)),
      year_(setting_.year) {}

void Calendar::inherit(const ClockHeritage& heritage) {
  month_ = heritage.dates.month;
  midnight_ = heritage.dates.midnight;
  has_crossed_ = heritage.dates.has_crossed_midnight;
  is_elapsed_ = heritage.base.is_elapsed;
}

void Calendar::bequeath(DateHeritage& heritage) const {
  heritage.year = year_;
  heritage.month = month_;
  heritage.midnight = midnight_;
  heritage.has_crossed_midnight = has_crossed_;
}

std::int64_t Calendar::place(const Sighting& row, std::optional<std::int64_t> previous) {
  const Date date = row.stamp.date;
  const std::int64_t time = date == Date::Full     ? place_in_year(row, row.stamp.year, previous)
                            : date == Date::NoYear ? place_without_year(row, previous)
                                                   : place_time_of_day(row, previous);
  watch_zones(row);
  if (previous) last_steps_ = {last_steps_[1], time - *previous};
  return time;
}

std::optional<std::int64_t> Calendar::place_quietly(const Sighting& row,
                                                    std::int64_t latest) const {
  const Stamp& stamp = row.stamp;
  const bool mixes_zones = has_zones_ != stamp.offset.has_value() && setting_.zone.empty() &&
                           !has_said_[static_cast<std::size_t>(Remark::Zones)];
  if (mixes_zones || first_pass_) return std::nullopt;
  if (stamp.date == Date::None) {
    const std::int64_t time = midnight_ + time_of_day(row);
    // The margin is for the rest of the row's hour.
    const bool may_be_yesterday =
        has_crossed_ && time + kSecondsInHour - latest >= kSecondsInDay - kLongestClockPause;
    const bool is_ordinary =
        setting_.in_order && stamp.seconds < kSecondsInDay && !may_be_yesterday;
    return (is_elapsed_ || is_ordinary) && is_steady(time) ? std::optional(time) : std::nullopt;
  }
  if (stamp.date == Date::NoYear && stamp.month != month_) return std::nullopt;
  const Zone::Instants instants =
      instants_of(row, day_of(row, stamp.date == Date::Full ? stamp.year : year_));
  if (instants.first != instants.second || !is_steady(instants.first)) return std::nullopt;
  return instants.first;
}

bool Calendar::is_steady(std::int64_t time) const {
  // Wide enough for the hour itself, a change of two, and the last steps before it.
  constexpr std::int64_t kMargin = 6 * kSecondsInHour;
  return zone_.offset_at(time - kMargin) == zone_.offset_at(time + kMargin);
}

std::int64_t Calendar::time_of_day(const Sighting& row) const {
  const Stamp& stamp = row.stamp;
  if (!stamp.offset && !stamp.zone.empty()) {
    throw BadCell{
        fmt::format("{} ends in {}, which is no offset, and it has no date to find one by",
                    excerpt(row.text), excerpt(stamp.zone))};
  }
  const int own_offset = zone_.is_fixed() ? zone_.offset_at(0) : 0;
  return stamp.seconds + own_offset - stamp.offset.value_or(own_offset);
}

std::int64_t Calendar::place_time_of_day(const Sighting& row,
                                         std::optional<std::int64_t> previous) {
  const std::int64_t time = midnight_ + time_of_day(row);
  is_elapsed_ |= row.stamp.seconds > kSecondsInDay && !has_crossed_;
  if (!previous || is_elapsed_) return time;

  const std::int64_t step = time - *previous;
  const auto refuse = [&] {
    refuse_as_ambiguous(
        row,
        fmt::format("may be on the day of the row before it, or on another; {}", kMidnightAdvice));
  };
  if (step + kSecondsInDay <= kLongestClockPause) {
    if (is_shuffled_) refuse();
    has_crossed_ = true;
    midnight_ += kSecondsInDay;
    if (is_first(Remark::Midnight)) note(row, "is read as past midnight, on the next day");
    return time + kSecondsInDay;
  }
  if (kSecondsInDay - step <= kLongestClockPause && has_crossed_) {
    midnight_ -= kSecondsInDay;
    return time - kSecondsInDay;
  }
  // In order, a step forward is what it seems, and the caller refuses one back.
  if (setting_.in_order) return time;
  if (kSecondsInDay - step <= kLongestClockPause || step < -kSecondsInDay / 2) refuse();
  if (step < -kLongestClockPause) {
    if (has_crossed_) refuse();
    is_shuffled_ = true;
    if (is_first(Remark::SameDay)) {
      warn(row,
           fmt::format("is read as on the same day as the row before it; {}", kMidnightAdvice));
    }
  }
  return time;
}

std::int64_t Calendar::place_without_year(const Sighting& row,
                                          std::optional<std::int64_t> previous) {
  const Stamp& stamp = row.stamp;
  if (!setting_.knows_year && !zone_.is_fixed()) {
    refuse_as_ambiguous(row, fmt::format("has no year, and the offset of {} depends on it; {}",
                                         setting_.zone, kYearAdvice));
  }
  const int year = previous ? year_beside(stamp.month, month_, year_) : year_;
  const std::int64_t time = place_in_year(row, year, previous);
  if (year != year_ && is_first(Remark::NewYear)) {
    note(row, year > year_ ? "is read as in the next year" : "is read as in the year before");
  }
  const bool passes_leap_day = previous && year == year_ && (month_ > 2) != (stamp.month > 2);
  if (passes_leap_day && !setting_.knows_year && !std::chrono::year(year).is_leap() &&
      is_first(Remark::LeapDay)) {
    warn(row, fmt::format("is read as in a year with no 29 February; {}", kYearAdvice));
  }
  year_ = year;
  month_ = stamp.month;
  return time;
}

std::int64_t Calendar::place_in_year(const Sighting& row, int year,
                                     std::optional<std::int64_t> previous) {
  const Zone::Instants instants = instants_of(row, day_of(row, year));
  if (instants.first > instants.second) {
    throw BadCell{fmt::format("{} does not exist in {}, whose clocks were set forward past it; "
                              "check the zone",
                              excerpt(row.text), setting_.zone),
                  false};
  }
  if (instants.first != instants.second) return choose_pass(row, instants, previous);
  if (first_pass_) leave_first_pass(row, instants.first);
  return instants.first;
}

std::int64_t Calendar::day_of(const Sighting& row, int year) const {
  const Stamp& stamp = row.stamp;
  if (const auto day = start_of_day(year, stamp.month, stamp.day)) return *day;
  if (stamp.date == Date::NoYear && stamp.month == 2 && stamp.day == 29) {
    refuse_as_ambiguous(row, setting_.knows_year
                                 ? fmt::format("is not a date in {}; check --year", year)
                                 : fmt::format("needs a leap year; {}", kYearAdvice));
  }
  throw BadCell{excerpt(row.text) + " is not a real date; check its month and day"};
}

Zone::Instants Calendar::instants_of(const Sighting& row, std::int64_t day) const {
  const Stamp& stamp = row.stamp;
  const std::int64_t local = day + stamp.seconds;
  if (stamp.offset) return {local - *stamp.offset, local - *stamp.offset};
  const Zone::Instants instants = zone_.instants_of(local);
  if (stamp.zone.empty() || stamp.zone == setting_.zone || instants.first > instants.second) {
    return instants;
  }
  for (const std::int64_t instant : {instants.first, instants.second}) {
    if (zone_.abbreviation_at(instant) == stamp.zone) return {instant, instant};
  }
  refuse_as_ambiguous(
      row,
      zone_.is_fixed()
          ? fmt::format("names the zone {}, whose offset is not known; declare the zone by its "
                        "city, as in: time `{}` zone \"America/New_York\";",
                        excerpt(stamp.zone), setting_.field)
          : fmt::format("names the zone {}, but at that time {} is on {}", excerpt(stamp.zone),
                        setting_.zone, zone_.abbreviation_at(instants.first)));
}

/// The rows are in the first pass until they step back by half of it or more. A smaller step is
/// more likely a late row.
std::int64_t Calendar::choose_pass(const Sighting& row, Zone::Instants instants,
                                   std::optional<std::int64_t> previous) {
  const auto [first, second, change] = instants;
  const std::int64_t shift = second - first;
  if (is_first(Remark::Repeat)) {
    note(row, fmt::format("occurs twice in {}; such times are told apart by the order of the rows",
                          setting_.zone));
  }
  if (previous && *previous >= change) {
    const std::int64_t step = second - *previous;
    if (!setting_.in_order && std::abs(step) > shift / 2) {
      refuse_as_ambiguous(row, fmt::format("occurs twice in {}, and the rows around it do not show "
                                           "which is meant; {}",
                                           setting_.zone, kOffsetAdvice));
    }
    return second;
  }
  // With one row for each hour, the clock shows the same time twice and never steps back.
  const bool keeps_beat = previous == first && last_steps_ == std::array{shift, shift};
  if (previous && (*previous - first >= shift / 2 || keeps_beat)) {
    first_pass_.reset();
    return second;
  }
  first_pass_ = instants;
  return first;
}

void Calendar::leave_first_pass(const Sighting& row, std::int64_t time) {
  const auto [first, second, change] = *first_pass_;
  const std::int64_t shift = second - first;
  if (time < change && time >= change - shift - shift / 2) return;  // It is only late.
  refuse_as_ambiguous(row, fmt::format("follows times that occur twice in {}, and the order of the "
                                       "rows does not show which were meant; {}",
                                       setting_.zone, kOffsetAdvice));
}

std::int64_t Calendar::locate(const Sighting& typed, std::int64_t first, bool is_end) const {
  const Stamp& stamp = typed.stamp;
  const std::int64_t local_first = first + stamp.offset.value_or(zone_.offset_at(first));
  const std::chrono::year_month_day date = date_at(local_first);
  const auto month = static_cast<int>(static_cast<unsigned>(date.month()));
  const auto year = static_cast<int>(date.year());
  // The first row's date is no sound default: files that are merged each have their own, and rows
  // that are sorted may have earlier ones.
  if (stamp.date == Date::None) {
    constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const auto day = static_cast<unsigned>(date.day());
    throw BadCell{fmt::format(
        "{} has no date, but the clock's times have; give one, as in '{} {}'", excerpt(typed.text),
        setting_.knows_year
            ? fmt::format("{}-{:02}-{:02}", year, month, day)
            : fmt::format("{} {}", kMonths.substr(3 * static_cast<std::size_t>(month - 1), 3), day),
        typed.text)};
  }
  const int own_year =
      stamp.date == Date::NoYear ? year_beside(stamp.month, month, year) : stamp.year;
  if (stamp.date == Date::NoYear && month_ == 0) {
    throw BadCell{fmt::format(
        "{} has no year, but the clock's times have; give one, as in '{}-{:02}-{:02} {:02}:{:02}'",
        excerpt(typed.text), year, stamp.month, stamp.day, stamp.seconds / kSecondsInHour,
        stamp.seconds / 60 % 60)};
  }
  if (stamp.date == Date::NoYear && own_year < year) {
    messenger_.note(excerpt(typed.text) +
                    " is read as in the year before the first row's; for another, give its year, "
                    "and the first row's with --year");
  }
  const Zone::Instants instants = instants_of(typed, day_of(typed, own_year));
  if (instants.first > instants.second) return instants.change;
  return is_end ? instants.second : instants.first;
}

std::int64_t Calendar::locate_time_of_day(const Sighting& typed, std::optional<int> first_offset,
                                          std::int64_t first) const {
  Sighting zoned = typed;
  if (!zoned.stamp.offset) zoned.stamp.offset = first_offset;
  const std::int64_t time = time_of_day(zoned);
  if (is_elapsed_ || time + kSecondsInDay - first > kLongestClockPause) return time;
  messenger_.note(excerpt(typed.text) +
                  " is read as past midnight, on the day after the first row's");
  return time + kSecondsInDay;
}

void Calendar::watch_zones(const Sighting& row) {
  const bool has_zone = row.stamp.offset.has_value();
  if (!has_zones_) has_zones_ = has_zone;
  if (has_zone == *has_zones_ || !setting_.zone.empty() || !is_first(Remark::Zones)) return;
  warn(row,
       fmt::format("has {} zone, unlike the first row's time; those with none are read as UTC, "
                   "unless --time-zone names another",
                   has_zone ? "a" : "no"));
}

bool Calendar::is_first(Remark remark) {
  return !std::exchange(has_said_[static_cast<std::size_t>(remark)], true);
}

void Calendar::note(const Sighting& row, const std::string& remark) const {
  messenger_.note(fmt::format("clock {}: {} on line {} {}", excerpt(setting_.field),
                              excerpt(row.text), row.line, remark));
}

void Calendar::warn(const Sighting& row, const std::string& remark) const {
  messenger_.warn(
      row.line, fmt::format("clock {}: {} {}", excerpt(setting_.field), excerpt(row.text), remark));
}

}  // namespace vigil::trace
