// Works out from the first rows what kind of clock a trace has, and what a tick is worth.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/clock/clock.h"
#include "vigil/trace/clock/clock_names.h"
#include "vigil/trace/clock/complaints.h"
#include "vigil/trace/clock/epochs.h"
#include "vigil/trace/clock/spellings.h"
#include "vigil/trace/fields/convert.h"
#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

/// For a clock of unknown unit: as fine as leaves room for 2^32 rows at the sample's mean step, but
/// fine enough for the sample's decimals.
std::int64_t choose_ticks_per_number(const std::vector<Int128>& sample) {
  const auto [least, most] = std::ranges::minmax(sample);
  const Int128 step =
      sample.size() == 1 ? 0 : (most - least) / static_cast<Int128>(sample.size() - 1);
  const auto is_exact = [&](std::int64_t ticks) {
    return std::ranges::all_of(sample,
                               [=](Int128 time) { return time % (Decimal::kOne / ticks) == 0; });
  };
  constexpr Int128 kLongestStep = Int128{1} << 31;
  std::int64_t ticks = Decimal::kOne;
  while (ticks > 1 && step > kLongestStep * (Decimal::kOne / ticks) && is_exact(ticks / 10))
    ticks /= 10;
  return ticks;
}

/// Spreadsheets and libraries put a time of day on the day from which they count.
bool is_on_dummy_day(const Stamp& stamp) {
  if (stamp.date != Stamp::Date::Full && stamp.date != Stamp::Date::Unordered) return false;
  const bool is_new_year = stamp.month == 1 && stamp.day <= 1;
  return stamp.year == 1899 ||
         (is_new_year && (stamp.year == 1900 || stamp.year == 1904 || stamp.year == 1970));
}

}  // namespace

void Clock::inherit(const ClockHeritage& heritage) {
  start_ = heritage;
  base_ = heritage.base;
  last_ = heritage.last;
}

std::optional<ClockHeritage> Clock::legacy() const {
  if (!start_) return std::nullopt;
  return ClockHeritage{base_, last_, dates_ ? dates_->legacy() : start_->dates};
}

void Clock::settle(const CellTable& table, std::size_t row) {
  if (start_) return settle_as_inherited(table, row);
  settle_afresh(table, row);
  if (row < table.rows) start_ = {base_, 0, dates_ ? dates_->legacy() : DateHeritage{}};
}

void Clock::settle_as_inherited(const CellTable& table, std::size_t row) {
  if (row == table.rows) return;
  if (base_.kind == TimeBase::Kind::Rows) {
    const std::span<const Bindings::Slot> found = bindings_.clock_slots();
    if (found.empty() || !found.front().name) return;
    base_.field = bindings_.clock_name();
    throw BadCell{
        "the log's first row had no such field, so its rows were counted; to start afresh with it, "
        "name it with --time, or go on counting with: time rows;",
        false};
  }
  slots_.clear();
  for (const Bindings::Slot& slot : bindings_.clock_slots()) slots_.push_back(&slot);
  const std::string first(text_of(table.row(row)));
  base_.field = bindings_.clock_name();
  join_date(first, table.lines[row]);
  if (base_.kind == TimeBase::Kind::Dates) {
    dates_.emplace(request_, *start_, messenger_, in_order_);
    return;
  }
  const std::optional<TimeUnit> unit = request_.unit ? request_.unit : bindings_.clock_unit();
  if (unit && unit != base_.unit) {
    throw BadCell{fmt::format("it is in {}, unlike {} in the earlier rows; check this file apart",
                              symbol(*unit), excerpt(start_->base.field)),
                  false};
  }
  origin_ = scale(base_.origin, base_.ticks_per_number);
  numbers_.emplace(base_.ticks_per_number, origin_);
}

void Clock::settle_afresh(const CellTable& table, std::size_t row) {
  base_.field = bindings_.clock_name();
  if (!request_.needed || base_.field.empty()) return;
  if (const std::optional<std::string> fault = fault_in_zone(request_.zone)) {
    throw BadCell{*fault, false};
  }
  const bool has_format = !request_.format.empty();
  if (row == table.rows && has_format) {
    base_.kind = TimeBase::Kind::Dates;
    base_.ticks_per_number = Decimal::kOne;
    return;
  }
  slots_.clear();
  for (const Bindings::Slot& slot : bindings_.clock_slots()) slots_.push_back(&slot);
  if (row < table.rows) {
    if (!has_format) vet_kind(table, row);
    join_date(text_of(table.row(row)), table.lines[row]);
  }
  const std::vector<std::string> sample =
      row == table.rows ? std::vector<std::string>{"0"} : sample_of(table, row);
  const std::optional<Decimal> number = parse_decimal(sample.front());
  const bool has_unit = request_.unit || bindings_.clock_unit();
  if (number && !has_format && (has_unit || !are_dates_in_digits(sample))) {
    settle_numbers(sample, *number);
    return;
  }
  Dates dates(request_, year_, sample, base_.field, messenger_, in_order_);
  dates.read(sample.front(), table.lines[row], 0);
  dates.describe(base_);
  if (dates.omits_year()) bindings_.note_year_omitted();
  dates_.emplace(std::move(dates));
  base_.kind = TimeBase::Kind::Dates;
  base_.ticks_per_number = Decimal::kOne;
}

void Clock::vet_kind(const CellTable& table, std::size_t row) {
  const std::vector<std::string> sample = sample_of(table, row);
  lone_kind_ = vet_first_kind(sample) ? std::nullopt : kind_of_time(sample.front());
}

/// Whether a row has a time of another kind, while nothing says that it is the odd one and not the
/// first row. Skipping it might skip all the rest.
bool Clock::rivals_first(const Cell* row) {
  if (!lone_kind_ || last_ != 0) return false;
  const bool has_joined_date = slots_.size() > bindings_.clock_slots().size();
  const std::optional<TimeKind> kind =
      kind_of_time(has_joined_date ? trim(row[slots_.back()->source].text()) : join(row));
  return kind && kind != lone_kind_;
}

/// Makes the field `date` a part of the clock, if the first row's time needs one. Where that would
/// be a guess, it only warns.
void Clock::join_date(std::string_view first, std::int64_t line) {
  const std::string date = bindings_.likely_date();
  if (date.empty()) return;
  const std::optional<Stamp> stamp = scan_stamp(first);
  const bool is_time_of_day = stamp && stamp->date == Stamp::Date::None;
  const bool is_dummy =
      stamp && is_on_dummy_day(*stamp) && first.find(':') != std::string_view::npos;
  // Such as `203615`, which is a number to the clock.
  const bool is_in_digits = (first.size() == 4 || first.size() == 6) &&
                            std::ranges::all_of(first, is_digit) && !request_.unit &&
                            !bindings_.clock_unit();
  bool joins = is_time_of_day;
  bool is_suspect = is_time_of_day || is_in_digits || is_dummy;
  if (!request_.format.empty()) {
    const DateFormat format(request_.format);
    joins = format.has_date() && (is_time_of_day || is_in_digits) && !format.matches(first);
    is_suspect = joins || !format.has_date() || is_dummy;
  }
  if (joins && bindings_.date_slot() != nullptr) {
    slots_.insert(slots_.begin(), bindings_.date_slot());
    base_.field = date + ", " + base_.field;
  } else if (is_suspect) {
    std::string format = is_time_of_day && request_.format.empty() ? "" : "%Y%m%d %H%M%S";
    if (is_dummy) {
      const std::size_t hour = first.find_last_not_of("0123456789", first.find(':') - 1) + 1;
      format = fmt::format("%Y-%m-%d {}%H:%M:%S", first.substr(0, hour));
    }
    messenger_.warn(
        line,
        fmt::format("the clock is {} alone; if it needs the field {} too, declare both{}, as "
                    "in: time `{}`, `{}`{};",
                    excerpt(base_.field), excerpt(date), format.empty() ? "" : " and their format",
                    date, base_.field, format.empty() ? "" : " format \"" + format + '"'));
  }
}

/// The texts of the rows from `row` on, which must have a time.
std::vector<std::string> Clock::sample_of(const CellTable& table, std::size_t row) {
  std::vector<std::string> sample{std::string(text_of(table.row(row)))};
  // Where many rows are bad, most would be copied for each of them.
  if (request_.format.empty() && !parse_decimal(sample.front()) && !scan_stamp(sample.front())) {
    return sample;
  }
  while (++row < table.rows) sample.emplace_back(join(table.row(row)));
  return sample;
}

void Clock::settle_numbers(std::span<const std::string> sample, Decimal first) {
  watch_rounding(sample.front(), first, Messenger::kNoLine);
  last_coarse_.reset();
  base_.kind = TimeBase::Kind::Numbers;
  base_.unit = request_.unit ? request_.unit : bindings_.clock_unit();
  if (const std::optional<TimeUnit> unit = epoch_unit(first); unit && !base_.unit) {
    base_.unit = unit;
    messenger_.note(fmt::format("the clock {} is read as {} since 1970, since it starts at {}",
                                excerpt(base_.field), symbol(*base_.unit), to_string(first)));
  }
  assumes_unit_ = !base_.unit && request_.assumes_seconds;
  if (assumes_unit_) base_.unit = TimeUnit::Second;
  if (base_.unit) {
    base_.ticks_per_number = nanoseconds_in(*base_.unit);
  } else {
    std::vector<Int128> times;
    for (const std::string& text : sample) {
      if (const std::optional<Decimal> time = parse_decimal(text))
        times.push_back(time->billionths);
    }
    base_.ticks_per_number = choose_ticks_per_number(times);
  }
  const auto ticks = static_cast<std::uint64_t>(base_.ticks_per_number);
  origin_ = scale(first, base_.ticks_per_number);
  base_.origin =
      ticks >= Decimal::kOne ? first : Decimal{origin_ * (Decimal::kOne / base_.ticks_per_number)};
  numbers_.emplace(base_.ticks_per_number, origin_);
}

}  // namespace vigil::trace
