#include "vigil/run/bind.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::run {
namespace {

using trace::Decimal;
using trace::Int128;

std::string as_name(const std::string& field) {
  const bool plain = std::ranges::all_of(
      field, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; });
  return plain ? field : "`" + trace::printable(field) + "`";
}

void require_fitting_unit(const Interval& interval, const Bound& bound, const trace::TimeBase& base,
                          bool detects_clock) {
  const bool has_unit = base.kind == trace::TimeBase::Kind::Dates || base.unit.has_value();
  const bool fits = bound.length.unit ? has_unit : base.kind != trace::TimeBase::Kind::Dates;
  if (fits || bound.length.amount.billionths == 0) return;
  const std::string length = trace::to_string(bound.length);
  const std::string clock = as_name(base.field);
  std::string fault;
  if (base.kind == trace::TimeBase::Kind::Dates) {
    fault = fmt::format(
        "the bound {0} needs a unit, because the clock '{1}' holds dates\n"
        "  help: write {0}s, or use another unit: ns us ms min h d",
        length, clock);
  } else if (base.kind == trace::TimeBase::Kind::Numbers) {
    fault = fmt::format(
        "the bound {0} has a unit, but the unit of the clock '{1}' is not known\n"
        "  help: add the line `time {1} in ms;` with the clock's unit, or pass --time-unit",
        length, clock);
  } else if (detects_clock) {
    fault = fmt::format(
        "the bound {} has a unit, but no field has a clock's usual name, such as 'time' or 'ts'\n"
        "  help: name the clock with --time FIELD or the line `time FIELD;`; `vigil inspect` shows "
        "the fields\n"
        "  help: if the trace has no clock, drop the unit to count rows",
        length);
  } else {
    fault = fmt::format(
        "the bound {} has a unit, but time is counted in rows here\n"
        "  help: name the clock and its unit with a line like `time stamp in ms;`, or drop the "
        "unit",
        length);
  }
  throw trace::Error(fmt::format("{}: {}", interval.place, fault));
}

/// In billionths of a tick.
Int128 scaled(const Bound& bound, const trace::TimeBase& base) {
  const trace::Duration& length = bound.length;
  if (length.amount.billionths == 0) return 0;
  const Int128 factor = length.unit ? trace::nanoseconds_in(*length.unit) : base.ticks_per_number;
  const Int128 out_of_reach = (Int128{INT64_MAX} + 2) * Decimal::kOne;
  return length.amount.billionths > out_of_reach / factor ? out_of_reach
                                                          : length.amount.billionths * factor;
}

Ticks saturated(Int128 ticks) { return static_cast<Ticks>(std::min<Int128>(ticks, INT64_MAX)); }
Int128 floor_ticks(Int128 scaled) { return scaled / Decimal::kOne; }
Int128 ceil_ticks(Int128 scaled) { return (scaled + Decimal::kOne - 1) / Decimal::kOne; }

TickRange range_of(const Interval& interval, const trace::TimeBase& base) {
  const Int128 lower = scaled(interval.lower, base);
  TickRange range{saturated(interval.lower.open ? floor_ticks(lower) + 1 : ceil_ticks(lower))};
  if (!interval.upper) return range;
  const Int128 upper = scaled(*interval.upper, base);
  if (upper < lower) {
    throw trace::Error(fmt::format(
        "{}: on this trace's clock, the interval ends ({}) before it starts ({})", interval.place,
        trace::to_string(interval.upper->length), trace::to_string(interval.lower.length)));
  }
  range.upper = saturated(interval.upper->open ? ceil_ticks(upper) - 1 : floor_ticks(upper));
  return range;
}

}  // namespace

std::vector<TickRange> bind_intervals(const std::vector<Interval>& intervals,
                                      const trace::TimeBase& base, bool detects_clock) {
  std::vector<TickRange> ranges;
  ranges.reserve(intervals.size());
  for (const Interval& interval : intervals) {
    require_fitting_unit(interval, interval.lower, base, detects_clock);
    if (interval.upper) require_fitting_unit(interval, *interval.upper, base, detects_clock);
    ranges.push_back(range_of(interval, base));
  }
  return ranges;
}

}  // namespace vigil::run
