#include "vigil/trace/clock/clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "vigil/trace/clock/complaints.h"
#include "vigil/trace/clock/epochs.h"
#include "vigil/trace/clock/spellings.h"
#include "vigil/trace/fields/convert.h"
#include "vigil/trace/fields/digits.h"

namespace vigil::trace {

Clock::Clock(ClockRequest request, std::optional<int> year, Bindings& bindings,
             const Messenger& messenger, bool in_order, bool fast_path)
    : request_(std::move(request)),
      year_(year),
      bindings_(bindings),
      messenger_(messenger),
      in_order_(in_order),
      fast_path_(fast_path) {}

std::optional<RowFault> Clock::read(const CellTable& table, std::size_t row, RowNumber first,
                                    Ticks* times) {
  if (!settled_ && row < table.rows) {
    if (auto complaint = bindings_.complain_of_clock()) return RowFault{row, *std::move(complaint)};
  }
  try {
    if (!settled_) settle(table, row);
    settled_ = true;
    if (base_.kind == TimeBase::Kind::Rows) {
      std::iota(times, times + table.rows, first);
      return std::nullopt;
    }
    const bool plain = fast_path_ && numbers_ && bindings_.clock_slots().size() == 1;
    for (; row < table.rows; ++row) {
      if (plain) row = read_plain(table, row, times);
      if (fast_path_ && dates_) row = read_dates(table, row, times);
      if (row == table.rows) break;
      const std::string_view text = text_of(table.row(row));
      const std::int64_t line = table.lines[row];
      times[row] = dates_ ? dates_->read(text, line, last_) : read_number(text, line);
      if (in_order_ && times[row] < last_) {
        return RowFault{row, complain_of_step(table.row(row), last_), false, true};
      }
      last_ = times[row];
      if (dates_) base_.is_elapsed = dates_->is_elapsed();
    }
  } catch (const BadCell& bad) {
    return RowFault{row, "clock " + excerpt(base_.field) + ": " + bad.complaint,
                    bad.may_skip && !(settled_ && rivals_first(table.row(row)))};
  }
  return std::nullopt;
}

Int128 Clock::ticks_at(std::string_view typed, bool rounds_up) const {
  typed = trim(typed);
  if (dates_) return dates_->ticks_at(typed, !rounds_up);
  std::optional<Duration> length = parse_duration(typed);
  if (!length) return ticks_at_date(typed, !rounds_up);
  if (!length->unit && counts_from_1970(base_)) length->unit = epoch_unit(length->amount);
  if (length->unit && !base_.unit) {
    throw BadCell{
        fmt::format("{} has a unit, but the clock's is not known; drop it, or declare the "
                    "clock's, as in: time `{}` in ms;",
                    excerpt(typed), base_.field)};
  }
  const std::int64_t ticks = length->unit ? nanoseconds_in(*length->unit) : base_.ticks_per_number;
  const Int128 billionths = length->amount.billionths;
  const Int128 part = billionths % Decimal::kOne * ticks;
  return billionths / Decimal::kOne * ticks +
         floor_divide(part + (rounds_up ? Decimal::kOne - 1 : 0), Decimal::kOne) - origin_;
}

/// On a clock of numbers.
Int128 Clock::ticks_at_date(std::string_view typed, bool is_end) const {
  if (!counts_from_1970(base_)) {
    throw BadCell{fmt::format("{} is not a number, as the clock's times are: they start at {}",
                              excerpt(typed), format_time(base_, 0))};
  }
  const Sighting sighting{scan_typed_time(typed), typed};
  const Calendar calendar({.field = base_.field, .zone = request_.zone, .knows_year = true},
                          messenger_);
  const auto first = static_cast<std::int64_t>(origin_ / Decimal::kOne);
  return Int128{calendar.locate(sighting, first, is_end)} * Decimal::kOne +
         sighting.stamp.billionths - origin_;
}

std::string Clock::complain_of_step(const Cell* row, Ticks latest) {
  const std::string text = excerpt(text_of(row));
  const std::string start = "clock " + excerpt(base_.field) + ": ";
  if (base_.is_time_of_day && !base_.is_elapsed) {
    return start + fmt::format(
                       "the time of day steps back to {}; {}, or if rows are only late, "
                       "accept them with --reorder D",
                       text, kMidnightAdvice);
  }
  return start + fmt::format(
                     "time steps back from {} to {}; {}accept "
                     "rows up to D late with --reorder D",
                     format_time(base_, latest), text,
                     may_sort_ ? "sort the trace with --sort, or " : "");
}

Ticks Clock::read_number(std::string_view text, std::int64_t line) {
  const std::optional<Decimal> number = parse_decimal(text);
  if (!number) {
    throw BadCell{excerpt(text) + " is not a number below 10^20, as the first row's time is"};
  }
  if (!base_.unit && number->billionths % (Decimal::kOne / base_.ticks_per_number) != 0) {
    throw BadCell{fmt::format("{} has more decimals than the first rows left room for; declare the "
                              "clock's unit, as in: time `{}` in ms;",
                              excerpt(text), base_.field),
                  false};
  }
  watch_rounding(text, *number, line);
  const Int128 time = scale(*number, base_.ticks_per_number) - origin_;
  if (time == static_cast<Ticks>(time)) return static_cast<Ticks>(time);
  if (base_.unit) {
    throw BadCell{excerpt(text) + " is more than 292 years from the first row's time" +
                  (assumes_unit_ ? "; if the clock does not count seconds, pass --time-unit" : "")};
  }
  throw BadCell{fmt::format("{} is too far from the first row's time for a clock of unknown unit; "
                            "declare the unit, as in: time `{}` in ns;",
                            excerpt(text), base_.field),
                false};
}

/// Digits past the ninth decimal are taken for a float's noise, and pass in silence.
void Clock::watch_rounding(std::string_view text, Decimal number, std::int64_t line) {
  const auto warn = [&](std::string_view remark) {
    if (std::exchange(has_rounded_, true)) return;
    messenger_.warn(line,
                    fmt::format("clock {}: {} {}", excerpt(base_.field), excerpt(text), remark));
  };
  if (is_coarse_epoch(text, number)) {
    // Other writers use an exponent where it loses nothing, so only a repeat is suspect.
    if (text.find("E+") != std::string_view::npos) {
      throw BadCell{excerpt(text) +
                        " is an epoch that has lost its last digits, as in a "
                        "spreadsheet; save the column again with all of them",
                    false};
    }
    if (std::exchange(last_coarse_, number) == number) {
      warn("repeats, and seems to be an epoch that has lost its last digits");
    }
  }
  if (base_.unit &&
      number.billionths % Decimal::kOne * base_.ticks_per_number % Decimal::kOne != 0) {
    warn("is finer than a nanosecond; such times are rounded to the nearest one");
  }
}

/// The clock's cells, trimmed, with a space between them. The text is padded.
std::string_view Clock::join(const Cell* row) {
  if (slots_.size() == 1) return trim(row[slots_.front()->source].text());
  std::size_t size = 0;
  for (const Bindings::Slot* slot : slots_) {
    const std::string_view part = trim(row[slot->source].text());
    if (joined_.size() <= size + part.size() + kPadding)
      joined_.resize(size + part.size() + 2 * kPadding);
    size += part.copy(joined_.data() + size, part.size());
    joined_[size++] = ' ';
  }
  return {joined_.data(), size - 1};
}

/// Never a missing time.
std::string_view Clock::text_of(const Cell* row) {
  for (const Bindings::Slot* slot : slots_) {
    const std::string_view part = trim(row[slot->source].text());
    if (marks_missing(part)) {
      throw BadCell{"the row has no time" + (part.empty() ? "" : ", only " + excerpt(part))};
    }
  }
  return join(row);
}

}  // namespace vigil::trace
