#include "vigil/live/sequencer.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "vigil/live/refusal.h"
#include "vigil/report/wording.h"
#include "vigil/trace/clock/epochs.h"
#include "vigil/trace/order/merged_line.h"
#include "vigil/trace/whole/whole_rows.h"

namespace vigil::live {
namespace {

using std::chrono::nanoseconds;
using trace::Int128;
using Kind = trace::TimeBase::Kind;

constexpr std::int64_t kBillion = trace::Decimal::kOne;

Ticks narrowed(Int128 time) {
  return static_cast<Ticks>(std::clamp<Int128>(time, INT64_MIN, INT64_MAX - 1));
}

std::int64_t nanoseconds_since_1970() {
  return nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// It prints as dates, unless a bound has no unit, which a clock of dates would refuse.
trace::TimeBase clock_of_arrivals(const run::Plan& plan) {
  const auto is_bare = [](const run::Bound& bound) {
    return !bound.length.unit && bound.length.amount.billionths != 0;
  };
  const bool counts_seconds = std::ranges::any_of(plan.intervals, [&](const run::Interval& each) {
    return is_bare(each.lower) || (each.upper && is_bare(*each.upper));
  });
  constexpr std::int64_t kMillisecond = 1'000'000;
  return {counts_seconds ? Kind::Numbers : Kind::Dates,
          "arrival",
          counts_seconds ? std::optional(trace::TimeUnit::Second) : std::nullopt,
          kBillion,
          {nanoseconds_since_1970() / kMillisecond * kMillisecond}};
}

}  // namespace

Sequencer::Sequencer(const run::Plan& plan, const trace::ReadOptions& reading, bool has_wall_clock,
                     trace::Messenger messenger, bool has_whole_rows)
    : plan_(&plan),
      has_wall_clock_(has_wall_clock && plan.schema.clock.needed),
      messenger_(std::move(messenger)) {
  const std::size_t columns =
      has_whole_rows ? trace::WholeRows::kColumns : plan.schema.fields.size();
  if (reading.reorder) orderer_.emplace(columns, reading, messenger_);
  if (orderer_) orderer_->rule_out_sorting();
  if (orderer_ && reading.skips_bad_rows) orderer_->admit_late_rows();
}

void Sequencer::start(const trace::TimeBase& base) {
  progress_.stamps_rows = has_wall_clock_ && base.kind == Kind::Rows;
  progress_.source_clock = base;
  progress_.clock = progress_.stamps_rows ? clock_of_arrivals(*plan_) : base;
  if (progress_.stamps_rows) {
    messenger_.note("the trace has no clock, so a row's time is that at which it is read");
  } else if (has_wall_clock_ && base.kind == Kind::Numbers && !base.unit) {
    messenger_.note(fmt::format(
        "--clock wall takes the clock {} to count seconds; if it does not, pass --time-unit",
        trace::excerpt(base.field)));
  }
}

void Sequencer::take(const trace::Batch& batch, const trace::TimeBase& base, Instant now) {
  if (!came_at_) start(base);
  const trace::Batch* rows = &batch;
  if (progress_.stamps_rows) {
    progress_.latest = came_at_ ? source_time(now) : 0;
    constexpr Ticks kMillisecond = 1'000'000;
    stamps_.assign(batch.size, progress_.latest / kMillisecond * kMillisecond);
    stamped_ = batch;
    stamped_.times = stamps_.data();
    rows = &stamped_;
  } else {
    const std::span times(batch.times, batch.size);
    progress_.latest =
        std::max(progress_.latest, orderer_ ? std::ranges::max(times) : times.back());
  }
  came_at_ = now;
  if (orderer_) return orderer_->take(*rows, progress_.clock);
  progress_.order.rows = batch.first + static_cast<RowNumber>(batch.size);
  taken_ = rows;
}

void Sequencer::end() {
  if (orderer_) orderer_->end(progress_.clock);
}

const trace::Batch* Sequencer::next() {
  const trace::Batch* batch = orderer_ ? orderer_->next() : std::exchange(taken_, nullptr);
  if (batch == nullptr) return nullptr;
  if (batch->times[0] < progress_.floor) batch = move_up_late_rows(*batch);
  progress_.floor = batch->times[batch->size - 1];
  return batch;
}

const trace::Batch* Sequencer::move_up_late_rows(const trace::Batch& batch) {
  const Ticks floor = progress_.floor;
  moved_times_.assign(batch.times, batch.times + batch.size);
  const auto timely = std::ranges::lower_bound(moved_times_, floor);
  std::fill(moved_times_.begin(), timely, floor);
  moved_ = batch;
  moved_.times = moved_times_.data();
  if (progress_.stamps_rows) return &moved_;  // Its stamp was only rounded down.

  progress_.late_rows += timely - moved_times_.begin();
  if (progress_.late_rows < warns_at_) return &moved_;
  warns_at_ = 10 * progress_.late_rows;
  messenger_.warn(
      trace::line_in_file(batch.lines[0]),
      fmt::format("the check had passed this row's time, {}, when it came, so it counts as later "
                  "than it is ({} so far); allow for longer delays with --reorder D",
                  format_time(clock(), batch.times[0]),
                  report::counted(progress_.late_rows, "such row")));
  return &moved_;
}

std::optional<double> Sequencer::latest_seconds() const {
  const trace::TimeBase& base = progress_.clock;
  const bool has_dates = base.kind == Kind::Dates && !base.is_time_of_day && !base.lacks_year;
  if (!has_dates && !(base.unit && counts_from_1970(base))) return std::nullopt;
  const double number = has_dates ? 1 : static_cast<double>(base.ticks_per_number) / kBillion;
  return (static_cast<double>(base.origin.billionths) * number +
          static_cast<double>(progress_.latest)) /
         kBillion;
}

std::int64_t Sequencer::ticks_per_second() const {
  const trace::TimeBase& base = progress_.clock;
  return base.kind == Kind::Dates || base.unit ? kBillion : base.ticks_per_number;
}

Ticks Sequencer::source_time(Instant now) const {
  const Int128 silence = std::max(nanoseconds(now - *came_at_), nanoseconds(0)).count();
  return narrowed(progress_.latest + silence * ticks_per_second() / kBillion);
}

std::optional<Instant> Sequencer::next_event(std::optional<Ticks> deadline) const {
  if (!has_wall_clock_ || !came_at_) return std::nullopt;
  std::optional<Int128> time = orderer_ ? orderer_->earliest_held() : std::nullopt;
  if (deadline) time = std::min<Int128>(time.value_or(INT64_MAX), Int128{*deadline} + shift());
  if (!time) return std::nullopt;
  constexpr Int128 kLongestSleep = Int128{kBillion} * 86'400 * 365 * 100;
  const Int128 ticks = std::clamp<Int128>(*time + window() - progress_.latest, 0, INT64_MAX);
  const Int128 silence = (ticks * kBillion + ticks_per_second() - 1) / ticks_per_second();
  return *came_at_ + nanoseconds(narrowed(std::min(silence, kLongestSleep)));
}

std::optional<Ticks> Sequencer::reach(Instant now, std::optional<Ticks> complete_until) {
  if (!has_wall_clock_ || !came_at_) return std::nullopt;
  const Ticks time = complete_until.value_or(narrowed(source_time(now) - window()));
  if (orderer_) orderer_->release_until(time);
  return narrowed(Int128{time} - shift());
}

Progress Sequencer::progress() {
  Progress progress = progress_;
  progress.orders_rows = orderer_.has_value();
  if (orderer_) {
    progress.order = orderer_->memory();
  } else {
    progress.order.origin = 0;
  }
  const nanoseconds silence = std::chrono::steady_clock::now() - *came_at_;
  progress.came_at_ns = nanoseconds_since_1970() - silence.count();
  return progress;
}

void Sequencer::resume(const Progress& progress, Instant now, bool counts_downtime) {
  if (progress.stamps_rows && !has_wall_clock_) {
    throw Refusal("it was written with --clock wall, which gave its rows their times");
  }
  if (progress.clock.kind == Kind::Rows && (has_wall_clock_ || orderer_)) {
    throw Refusal("it was written with no clock, which --clock wall and --reorder need");
  }
  if (progress.stamps_rows) {
    messenger_.warn(trace::Messenger::kNoLine,
                    "the trace has no clock, so rows that were written since the checkpoint count "
                    "as coming now");
  }
  progress_ = progress;
  progress_.order.held.clear();
  warns_at_ = progress.late_rows + 1;
  const nanoseconds since(
      std::max<std::int64_t>(nanoseconds_since_1970() - progress.came_at_ns, 0));
  // Stamps must keep up with the date.
  came_at_ = counts_downtime || progress.stamps_rows ? now - since : now;
  if (orderer_) orderer_->recall(progress.order, progress.clock);
}

}  // namespace vigil::live
