#include "vigil/prometheus/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "vigil/trace/clock/calendar.h"
#include "vigil/trace/clock/epochs.h"
#include "vigil/trace/clock/spellings.h"
#include "vigil/trace/fields/cells.h"

namespace vigil::prometheus {
namespace {

using trace::Int128;
using trace::Messenger;
using trace::TimeUnit;

constexpr Millis kDefaultStep = 15'000;
constexpr Millis kDefaultRange = 3'600'000;
constexpr Millis kCentury = Millis{36'525} * 86'400'000;
constexpr std::int64_t kNanosInMilli = 1'000'000;

trace::Decimal as_seconds(Millis time) { return {Int128{time} * kNanosInMilli}; }

/// In nanoseconds. Throws BadCell.
Int128 instant_in(std::string_view typed, bool is_end, Millis now,
                  const trace::Calendar& calendar) {
  if (typed == "now") return Int128{now} * kNanosInMilli;
  if (typed.starts_with("now")) {
    const auto length = typed[3] == '-' ? parse_length(typed.substr(4)) : std::nullopt;
    const std::optional<Millis> ago = length ? millis_in(*length) : std::nullopt;
    if (!ago) throw trace::BadCell{"write a time before the present as in now-2h"};
    return Int128{now - *ago} * kNanosInMilli;
  }
  if (const std::optional<trace::Duration> number = parse_length(typed)) {
    if (const std::optional<Int128> epoch = trace::epoch_in(*number)) return *epoch;
    if (!number->unit) {
      throw trace::BadCell{
          "that number is no epoch of these times; write a date as in 2023-11-14, or a time "
          "before the present as in now-2h"};
    }
    throw trace::BadCell{fmt::format("that is a length; for so long ago, write now-{}", typed)};
  }
  const trace::Sighting date{trace::scan_typed_time(typed), typed};
  return Int128{calendar.locate(date, now / 1000, is_end)} * trace::Decimal::kOne +
         date.stamp.billionths;
}

std::optional<Millis> limit(const std::optional<std::string>& typed, bool is_end, Millis now,
                            const std::string& zone, const Messenger& messenger) {
  if (!typed) return std::nullopt;
  try {
    const trace::Calendar calendar({.field = "time", .zone = zone, .knows_year = true}, messenger);
    const Int128 nanos = instant_in(trace::trim(*typed), is_end, now, calendar);
    if (nanos < 0 || nanos / kNanosInMilli > 2 * kCentury) {
      throw trace::BadCell{"that is not between 1970 and 2170"};
    }
    return static_cast<Millis>((nanos + (is_end ? 0 : kNanosInMilli - 1)) / kNanosInMilli);
  } catch (const trace::BadCell& bad) {
    messenger.fail(Messenger::kNoLine,
                   fmt::format("{} {}: {}", is_end ? "--to" : "--from", *typed, bad.complaint));
  }
}

}  // namespace

Millis present() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

std::optional<Millis> millis_in(const trace::Duration& length) {
  const Int128 nanos =
      trace::scale(length.amount, nanoseconds_in(length.unit.value_or(TimeUnit::Second)));
  if (nanos < 0 || nanos % kNanosInMilli != 0 || nanos / kNanosInMilli > kCentury) {
    return std::nullopt;
  }
  return static_cast<Millis>(nanos / kNanosInMilli);
}

std::string date_of(Millis instant) {
  return trace::format_time({.kind = trace::TimeBase::Kind::Dates, .origin = as_seconds(instant)},
                            0);
}

std::string seconds_in(Millis time) { return to_string(as_seconds(time)); }

std::string length_of(Millis length) {
  for (const TimeUnit unit : {TimeUnit::Day, TimeUnit::Hour, TimeUnit::Minute, TimeUnit::Second}) {
    const Millis one = nanoseconds_in(unit) / kNanosInMilli;
    if (length >= one && length % one == 0) return fmt::format("{}{}", length / one, symbol(unit));
  }
  return fmt::format("{}ms", length);
}

Grid grid_for(const Request& request, const live::Terms& terms, Millis horizon,
              const Messenger& messenger) {
  const auto fail = [&](const std::string& why) { messenger.fail(Messenger::kNoLine, why); };
  const trace::Choice& choice = terms.reading.choice;
  const std::string& zone =
      terms.reading.dialect.zone.empty() ? terms.schema.clock.zone : terms.reading.dialect.zone;
  const Millis now = present();
  const std::optional<Millis> from = limit(choice.from, false, now, zone, messenger);
  const std::optional<Millis> to = limit(choice.to, true, now, zone, messenger);
  if (from && to && request.range) fail("give at most two of --from, --to and --range");
  if (from && to && *from > *to) {
    fail(fmt::format("--from {} is later than --to {}", *choice.from, *choice.to));
  }

  Grid grid{.step = request.step ? *millis_in(*request.step) : kDefaultStep, .last = to};
  const Millis range = request.range   ? *millis_in(*request.range)
                       : terms.follows ? 0
                                       : kDefaultRange;
  if (from) {
    grid.next = *from;
    if (request.range) grid.last = *from + range;
  } else {
    const Millis end = to && *to <= horizon ? *to : horizon / grid.step * grid.step;
    grid.next = end - std::min(range, end) / grid.step * grid.step;
  }
  if (terms.follows) return grid;
  grid.last = std::min(grid.last.value_or(horizon), horizon);
  if (grid.next > horizon && !terms.resumption) {
    fail(fmt::format("--from {} is too late: samples are complete only up to {}", *choice.from,
                     date_of(horizon)));
  }
  return grid;
}

}  // namespace vigil::prometheus
