#include "vigil/trace/order/common_clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/clock/epochs.h"

namespace vigil::trace {
namespace {

bool has_unit(const TimeBase& base) { return base.kind == TimeBase::Kind::Dates || base.unit; }

/// In nanoseconds; or without a unit, in billionths of the clock's numbers.
Int128 start_of(const TimeBase& base) {
  const Int128 origin = base.origin.billionths;
  if (!base.unit) return origin;
  return origin / Decimal::kOne * base.ticks_per_number +
         origin % Decimal::kOne * base.ticks_per_number / Decimal::kOne;
}

/// Clocks can be compared only if they are of one family.
enum class Family : std::uint8_t { NoUnit, TimesOfDay, Yearless, Instants };

Family family_of(const TimeBase& base) {
  if (!has_unit(base)) return Family::NoUnit;
  if (base.is_time_of_day) return Family::TimesOfDay;
  return base.lacks_year ? Family::Yearless : Family::Instants;
}

/// A number of less than three years counts from some start of its own, and not from 1970.
bool is_since_1970(const TimeBase& base) {
  return start_of(base) > Int128{100'000'000} * Decimal::kOne;
}

std::string describe_clock(const FileClock& clock) {
  const TimeBase& base = clock.base;
  std::string what = "dates";
  switch (family_of(base)) {
    case Family::NoUnit: what = "numbers of no known unit"; break;
    case Family::TimesOfDay: what = "times of day"; break;
    case Family::Yearless: what = "dates without a year"; break;
    case Family::Instants:
      if (base.unit)
        what = fmt::format("numbers in {}, from {}", symbol(*base.unit), to_string(base.origin));
  }
  return fmt::format("{} in {} has {}", excerpt(base.field), clock.file, what);
}

[[noreturn]] void refuse_clocks(const FileClock& a, const FileClock& b, const std::string& start,
                                const std::string& end) {
  throw Error(printable(fmt::format("{}: {}: the clock {}, but {}; {}", b.file, start,
                                    describe_clock(b), describe_clock(a), end)));
}

void require_comparable(const FileClock& a, const FileClock& b) {
  const auto either = [&](Family family) {
    return family_of(a.base) == family || family_of(b.base) == family;
  };
  const char* remedy = nullptr;
  if (family_of(a.base) == family_of(b.base)) {
    if (a.base.kind == b.base.kind || is_since_1970(a.base) == is_since_1970(b.base)) return;
    remedy = "only a number that counts from 1970 can be set against a date";
  } else if (either(Family::NoUnit)) {
    remedy = "give the unit with --time-unit, or in the field's name, as in time_ms";
  } else if (either(Family::TimesOfDay)) {
    remedy = "a time of day cannot be set against other times";
  } else {
    remedy = "give the year with --year";
  }
  refuse_clocks(a, b, "cannot merge by time", remedy);
}

/// A bare number is in a clock's own numbers, which these two do not share, unless it is an epoch.
void refuse_bare_numbers(const FileClock& a, const FileClock& b, const ReadOptions& options) {
  const std::string unclear = " means something else in each file";
  if (const auto& window = options.reorder;
      window && !window->unit && window->amount != Decimal{}) {
    refuse_clocks(a, b, "--reorder " + to_string(*window) + unclear, "give it a unit");
  }
  const auto has_instants = [](const TimeBase& base) {
    return base.kind == TimeBase::Kind::Dates || counts_from_1970(base);
  };
  const bool takes_epochs = has_instants(a.base) && has_instants(b.base);
  for (const auto& [flag, time] :
       {std::pair{"--from ", options.choice.from}, std::pair{"--to ", options.choice.to}}) {
    const std::optional<Decimal> number = time ? parse_decimal(*time) : std::nullopt;
    if (number && number != Decimal{} && !(takes_epochs && epoch_unit(*number))) {
      refuse_clocks(a, b, flag + *time + unclear, "give a date, or choose rows with --where");
    }
  }
}

void warn_of_midnight(std::span<const FileClock* const> clocks, const Messenger& messenger) {
  const auto start = [](const FileClock* clock) { return start_of(clock->base); };
  const auto [first, last] = std::ranges::minmax(clocks, {}, start);
  if (!first->base.is_time_of_day || first->base.is_elapsed) return;
  if (start(last) - start(first) < nanoseconds_in(TimeUnit::Day) / 2) return;
  messenger.warn(Messenger::kNoLine,
                 fmt::format("times of day are taken to be of one day, so {} starts before {}",
                             first->file, last->file));
}

/// For clocks of no known unit: the finest of theirs, unless that leaves little room for the rows
/// to come, and a coarser one is exact for those so far.
std::int64_t common_ticks(std::span<const FileClock* const> clocks, Int128 start) {
  constexpr Int128 kLongestSpan = Int128{1} << 43;
  std::int64_t ticks = 1;
  std::int64_t least = 1;
  Int128 span = 0;
  for (const FileClock* clock : clocks) {
    const std::int64_t own = clock->base.ticks_per_number;
    ticks = std::max(ticks, own);
    for (const Ticks time : clock->sample) {
      const Int128 since = start_of(clock->base) - start + Int128{time} * (Decimal::kOne / own);
      span = std::max(span, since);
      while (since % (Decimal::kOne / least) != 0) least *= 10;
    }
  }
  while (ticks > least && span / (Decimal::kOne / ticks) > kLongestSpan) ticks /= 10;
  return std::max(ticks, least);
}

/// Dates if there are any, and else the finest unit.
TimeBase common_base(std::span<const FileClock* const> clocks, Int128 start) {
  const auto coarseness = [](const FileClock* clock) {
    return clock->base.kind == TimeBase::Kind::Dates ? 0 : clock->base.ticks_per_number;
  };
  TimeBase base = std::ranges::min(clocks, {}, coarseness)->base;
  base.origin.billionths = start;
  if (!has_unit(base)) {
    base.ticks_per_number = common_ticks(clocks, start);
    return base;
  }
  const std::int64_t ticks = base.ticks_per_number;
  base.origin.billionths = start / ticks * Decimal::kOne + start % ticks * Decimal::kOne / ticks;
  std::vector<std::string> names;
  base.field.clear();
  for (const FileClock* clock : clocks) {
    if (std::ranges::count(names, clock->base.field) != 0) continue;
    base.field += (names.empty() ? "" : " / ") + clock->base.field;
    names.push_back(clock->base.field);
  }
  return base;
}

}  // namespace

CommonClock common_clock(std::span<const FileClock> clocks, const ReadOptions& options,
                         const Messenger& messenger) {
  std::vector<const FileClock*> sampled;
  for (const FileClock& clock : clocks) {
    if (clock.sample.empty()) continue;
    if (clock.base.kind == TimeBase::Kind::Rows) {
      throw Error(printable(clock.file) +
                  ": the file has no clock to merge its rows by; name one with --time FIELD, or in "
                  "the spec, as in: time FIELD;");
    }
    sampled.push_back(&clock);
  }
  const FileClock& first = *sampled.front();
  Int128 start = start_of(first.base);
  bool units_differ = false;
  for (const FileClock& clock : clocks) {
    if (clock.base.kind == TimeBase::Kind::Rows) continue;
    require_comparable(first, clock);
    if (clock.base.unit != first.base.unit) refuse_bare_numbers(first, clock, options);
    if (clock.sample.empty()) continue;
    units_differ = units_differ || clock.base.unit != first.base.unit;
    start = std::min(start, start_of(clock.base));
  }

  warn_of_midnight(sampled, messenger);
  CommonClock common{common_base(sampled, start), {}};
  if (const std::optional<TimeUnit> unit = common.base.unit; unit && units_differ) {
    messenger.note(
        fmt::format("the clocks' units differ, so times, and bounds that have no unit, are in {}",
                    symbol(*unit)));
  }
  const std::int64_t ticks = common.base.ticks_per_number;
  for (const FileClock& clock : clocks) {
    Conversion& conversion = common.conversions.emplace_back(start_of(clock.base) - start);
    if (has_unit(common.base)) continue;
    const std::int64_t own = clock.base.ticks_per_number;
    conversion.offset /= Decimal::kOne / ticks;
    conversion.multiplier = std::max<std::int64_t>(ticks / own, 1);
    conversion.divisor = std::max<std::int64_t>(own / ticks, 1);
  }
  return common;
}

}  // namespace vigil::trace
