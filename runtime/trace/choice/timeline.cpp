#include "vigil/trace/choice/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "vigil/trace/sequences.h"

namespace vigil::trace {

Timeline::Timeline(const Input& input, const ReadOptions& options)
    : messenger_(input.messenger),
      choice_(options.choice),
      skips_bad_rows_(options.skips_bad_rows),
      in_order_(!options.sort && !options.reorder),
      leaves_out_(skips_bad_rows_ || choice_.from || choice_.to || choice_.where ||
                  (input.heritage != nullptr && input.heritage->first_kept.value_or(0) != 0)),
      clock_(input.schema.clock, input.dialect.year, input.bindings, input.messenger,
             in_order_ && !leaves_out_, input.fast_path) {
  const Heritage* const heritage = input.heritage;
  if (heritage != nullptr) clock_.rule_out_sorting();
  if (heritage == nullptr || !heritage->clock) return;
  clock_.inherit(*heritage->clock);
  if (!leaves_out_) return;
  shift_ = heritage->first_kept;
  last_ = heritage->last_kept.value_or(INT64_MIN);
  shifted_ = heritage->time_base();
}

void Timeline::bequeath(Heritage& heritage, bool has_kept_rows) const {
  heritage.clock = clock_.legacy();
  if (!has_kept_rows || counts_rows()) return;
  heritage.first_kept = shift_.value_or(0);
  heritage.last_kept = leaves_out_ ? last_ : clock_.last();
}

void Timeline::bequeath_start(Heritage& heritage, bool has_kept_rows) const {
  heritage.clock = clock_.start();
  if (has_kept_rows && !counts_rows()) heritage.first_kept = shift_.value_or(0);
}

void Timeline::read(Selection& rows, std::span<const std::size_t> refused, std::size_t banners) {
  const CellTable& table = rows.table();
  std::vector<RowFault> skipped;
  skipped.reserve(banners);
  for (std::size_t row = 0; row < banners; ++row) {
    skipped.push_back({row,
                       "the row has no time, in any field with a clock's usual name; if it has "
                       "one, name it with --time FIELD"});
  }
  std::optional<RowFault> fault;
  if (banners == 0 || banners < table.rows) fault = clock_.read(table, banners, 0, rows.times());
  while (fault && ((fault->may_skip && skips_bad_rows_) ||
                   std::ranges::binary_search(refused, fault->row))) {
    const std::size_t next = skipped.emplace_back(std::move(*fault)).row + 1;
    fault = next < table.rows ? clock_.read(table, next, 0, rows.times()) : std::nullopt;
  }
  rows.cut(std::move(fault));
  rows.drop(refused, skipped);
  if (rows.table().rows == 0) return;
  has_read_ = true;
  if (has_limits()) choose(rows);
}

Int128 Timeline::limit(const std::string& flag, const std::string& typed, bool is_first) const {
  const std::string start = flag + " " + typed + ": ";
  if (!counts_rows()) {
    try {
      return clock_.ticks_at(typed, is_first);
    } catch (const BadCell& bad) {
      messenger_.fail(Messenger::kNoLine, start + bad.complaint);
    }
  }
  const std::optional<Decimal> number = parse_decimal(typed);
  if (!number || number->billionths % Decimal::kOne != 0) {
    messenger_.fail(Messenger::kNoLine, start +
                                            "the trace has no clock, so give the number of a row, "
                                            "or name the clock with --time FIELD");
  }
  return number->billionths / Decimal::kOne;
}

void Timeline::choose(Selection& rows) {
  if (!chosen_) {
    chosen_ = {choice_.from ? limit("--from", *choice_.from, true) : INT64_MIN,
               choice_.to ? limit("--to", *choice_.to, false) : INT64_MAX};
    if (choice_.from && choice_.to && limit("--from", *choice_.from, false) > chosen_->second) {
      messenger_.fail(Messenger::kNoLine,
                      fmt::format("--from {} is later than --to {}", *choice_.from, *choice_.to));
    }
  }
  unchosen_.clear();
  const bool by_number = counts_rows();
  for (std::size_t row = 0; row < rows.table().rows; ++row) {
    const Ticks time = by_number ? rows.number(row) : rows.times()[row];
    earliest_ = std::min(earliest_, time);
    latest_ = std::max(latest_, time);
    if (time < chosen_->first || time > chosen_->second) unchosen_.push_back(row);
  }
  rows.drop(unchosen_);
}

void Timeline::conclude(Selection& rows, RowNumber first) {
  const CellTable& table = rows.table();
  Ticks* const times = rows.times();
  if (counts_rows()) {
    std::iota(times, times + table.rows, first);
    return;
  }
  if (!leaves_out_ || table.rows == 0) return;
  const Ticks shift = shift_.emplace(shift_.value_or(times[0]));
  shifted_ = clock_.time_base();
  shifted_.origin.billionths += Int128{shift} * Decimal::kOne / shifted_.ticks_per_number;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (in_order_ && times[row] < last_) {
      rows.cut(RowFault{row, clock_.complain_of_step(table.row(row), last_), false, true});
    } else if (last_ = times[row]; __builtin_sub_overflow(last_, shift, &times[row])) {
      rows.cut(RowFault{row, "clock " + excerpt(shifted_.field) +
                                 ": this row is too far from the first for its time to be kept"});
    }
  }
}

Timeline::Run Timeline::vet(std::span<const Ticks> times, std::size_t in_order,
                            RowNumber number) const {
  if (times.empty()) return {0, true};
  const bool by_number = counts_rows();
  if (chosen_) {
    const auto is_chosen = [&](std::size_t row) {
      const Ticks time = by_number ? number + static_cast<RowNumber>(row) : times[row];
      return time >= chosen_->first && time <= chosen_->second;
    };
    const bool are_chosen = is_chosen(0);
    std::size_t rows = 1;
    while (rows < times.size() && is_chosen(rows) == are_chosen) ++rows;
    if (!are_chosen) return {rows, false};
    times = times.first(rows);
  }
  if (by_number) return {times.size(), true};
  if (leaves_out_ && !shift_) return {0, true};
  if (in_order_) {
    if (times.front() < (leaves_out_ ? last_ : clock_.last())) return {0, true};
    times = times.first(std::min(in_order, times.size()));
  }
  if (const Ticks shift = shift_.value_or(0); shift != 0) {
    const auto is_too_far = [&](Ticks time) { return __builtin_sub_overflow(time, shift, &time); };
    times = times.first(std::ranges::find_if(times, is_too_far) - times.begin());
  }
  return {times.size(), true};
}

void Timeline::pass(std::span<Ticks> times, RowNumber number, bool are_chosen, RowNumber first) {
  if (counts_rows()) {
    count_from(are_chosen ? first : number, times);
  } else {
    clock_.pass(times.back());
  }
  if (!are_chosen) {
    const auto [earliest, latest] = std::ranges::minmax(times);
    earliest_ = std::min(earliest_, earliest);
    latest_ = std::max(latest_, latest);
  } else if (shift_) {
    last_ = times.back();
    if (const Ticks shift = *shift_; shift != 0) {
      for (Ticks& time : times) time -= shift;
    }
  }
}

std::string Timeline::extent() const {
  if (earliest_ > latest_) return "";
  const TimeBase& base = clock_.time_base();
  return fmt::format("; its {} run from {} to {}", counts_rows() ? "rows" : "times",
                     format_time(base, earliest_), format_time(base, latest_));
}

}  // namespace vigil::trace
