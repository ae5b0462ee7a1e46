#include "vigil/view/sheet.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace vigil::view {
namespace {

/// The least by which to shift 0 to `greatest`, for no more than `cells` values.
int shift_for(std::int64_t greatest, std::size_t cells) {
  return static_cast<int>(
      std::bit_width(static_cast<std::uint64_t>(std::max<std::int64_t>(greatest, 0)) / cells));
}

/// `targets` has the new place of each item.
template <class Item>
void join_items(std::vector<Item>& items, const std::vector<std::size_t>& targets) {
  for (std::size_t i = 1; i < targets.size(); ++i) {
    if (targets[i] == targets[i - 1]) {
      items[targets[i]].add(items[i]);
    } else {
      items[targets[i]] = items[i];
    }
  }
}

}  // namespace

void Extremes::add(Value value) {
  if (!value.is_number()) return;
  const double number = value.tag == Tag::Int ? static_cast<double>(value.integer) : value.real;
  if (std::isinf(number)) {
    (number > 0 ? above : below) = true;
    return;
  }
  least = std::min(least, number);
  most = std::max(most, number);
}

void Extremes::add(const Extremes& other) {
  least = std::min(least, other.least);
  most = std::max(most, other.most);
  above = above || other.above;
  below = below || other.below;
}

Sheet::Sheet(std::size_t probes, std::size_t signals, std::size_t cells,
             std::vector<RowNumber> pins, std::optional<TickRange> window)
    : counts(probes),
      extremes(signals),
      cells_(std::max<std::size_t>(cells, 1)),
      pins_(std::move(pins)),
      window_(window.value_or(TickRange{INT64_MIN, INT64_MAX})) {}

std::optional<std::size_t> Sheet::search(RowNumber position) const {
  if (slices.empty() || position < slices.front().begin || position >= slices.back().end) {
    return std::nullopt;
  }
  return std::ranges::upper_bound(slices, position, {}, &Slice::end) - slices.begin();
}

std::pair<std::size_t, std::size_t> Sheet::choose(const trace::Batch& batch) {
  if (is_past_window_) return {0, 0};
  const Ticks* const end = batch.times + batch.size;
  const std::size_t early = std::lower_bound(batch.times, end, window_.lower) - batch.times;
  const std::size_t late = std::upper_bound(batch.times, end, window_.upper) - batch.times;
  is_past_window_ = late < batch.size;
  if (early > 0) {
    // The row that was kept from before the window is not the nearest.
    slices.clear();
    resize_columns();
  }
  return {std::max<std::size_t>(early, 1) - 1, std::min(std::max(early, late) + 1, batch.size)};
}

void Sheet::cut(const trace::Batch& batch) {
  auto [i, stop] = choose(batch);
  if (i == stop) return;
  const auto position_of = [&](std::size_t at) { return batch.first + static_cast<RowNumber>(at); };
  if (slices.empty()) {
    first_position_ = position_of(i);
    first_time_ = std::max(batch.times[i], window_.lower);
    position_shift_ = time_shift_ = 0;
  }
  fit_grids(position_of(stop), batch.times[stop - 1]);
  while (i < stop) {
    const RowNumber begin = position_of(i);
    const auto pin = std::ranges::lower_bound(pins_, begin);
    const bool is_pinned = pin != pins_.end() && *pin == begin;
    const RowNumber cell_end = ((begin - first_position_) >> position_shift_) + 1;
    RowNumber end = std::min(position_of(stop), first_position_ + (cell_end << position_shift_));
    if (pin != pins_.end()) end = std::min(end, is_pinned ? begin + 1 : *pin);
    const Ticks cell = (batch.times[i] - first_time_) >> time_shift_;
    const std::size_t next =
        std::partition_point(
            batch.times + i, batch.times + (end - batch.first),
            [&](Ticks time) { return (time - first_time_) >> time_shift_ == cell; }) -
        batch.times;
    const RowNumber row = batch.file_rows != nullptr ? batch.file_rows[i] : begin;
    const Slice slice{begin,          position_of(next),     row,
                      batch.times[i], batch.times[next - 1], is_pinned};
    if (!slices.empty() && may_join(slices.back(), slice)) {
      slices.back().end = slice.end;
      slices.back().to = slice.to;
    } else {
      slices.push_back(slice);
    }
    i = next;
  }
  resize_columns();
}

void Sheet::fit_grids(RowNumber end, Ticks last) {
  const int positions = shift_for(end - 1 - first_position_, cells_);
  const int times = shift_for(std::min(last, window_.upper) - first_time_, cells_);
  if (positions == position_shift_ && times == time_shift_) return;
  position_shift_ = positions;
  time_shift_ = times;
  join_all();
}

bool Sheet::thin() {
  const std::size_t before = slices.size();
  while (slices.size() == before && cells_ > 1 && before > 1) {
    cells_ = cells_ * 3 / 4;
    if (pins_.size() > cells_) {
      pins_.clear();
      for (Slice& slice : slices) slice.is_pinned = false;
      join_all();
    }
    fit_grids(slices.back().end, slices.back().to);
  }
  return slices.size() < before;
}

bool Sheet::may_join(const Slice& a, const Slice& b) const {
  return !a.is_pinned && !b.is_pinned &&
         (a.begin - first_position_) >> position_shift_ ==
             (b.begin - first_position_) >> position_shift_ &&
         (a.from - first_time_) >> time_shift_ == (b.from - first_time_) >> time_shift_;
}

void Sheet::join_all() {
  std::vector<Slice> joined;
  std::vector<std::size_t> targets;
  targets.reserve(slices.size());
  for (const Slice& slice : slices) {
    if (joined.empty() || !may_join(joined.back(), slice)) joined.push_back(slice);
    joined.back().end = slice.end;
    joined.back().to = slice.to;
    targets.push_back(joined.size() - 1);
  }
  slices = std::move(joined);
  for (std::vector<Count>& column : counts) join_items(column, targets);
  for (std::vector<Extremes>& column : extremes) join_items(column, targets);
  resize_columns();
}

void Sheet::resize_columns() {
  for (std::vector<Count>& column : counts) column.resize(slices.size());
  for (std::vector<Extremes>& column : extremes) column.resize(slices.size());
}

}  // namespace vigil::view
