#include "vigil/run/keeper.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace vigil::run {
namespace {

constexpr std::size_t kMostBytes = std::size_t{3} << 20;  // For each store.
constexpr std::int64_t kRowsForCopy = 64;
constexpr std::int64_t kMostCredit = kRowsForCopy << 14;
constexpr std::int64_t kRowsForVisit = 16;
constexpr std::int64_t kRowsForVisitWhenFull = 4;
constexpr std::int64_t kLeastVisits = 1024;
// Beyond this, the list of undecided rows would itself be a burden.
constexpr std::int64_t kMostKeysSwept = 200'000;

/// Sorts the rows that are less than `end`, and drops the others and all repeats. Most lie in
/// `[from, end)`, where a bitmap is much faster than comparing.
void sort_below(std::vector<RowNumber>& rows, RowNumber from, RowNumber end) {
  std::vector<std::uint64_t> marks(static_cast<std::size_t>(end - from + 63) / 64);
  std::erase_if(rows, [&](RowNumber row) {
    const auto offset = static_cast<std::size_t>(row - from);
    if (row >= from && row < end) marks[offset / 64] |= std::uint64_t{1} << offset % 64;
    return row >= from;
  });
  if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  for (std::size_t word = 0; word < marks.size(); ++word) {
    for (std::uint64_t bits = marks[word]; bits != 0; bits &= bits - 1) {
      rows.push_back(from + static_cast<RowNumber>(64 * word) + std::countr_zero(bits));
    }
  }
}

}  // namespace

Keeper::Keeper(std::vector<std::size_t> properties, bool keyed, const RowStore& empty)
    : properties_(std::move(properties)),
      keyed_(keyed),
      kept_(empty),
      aside_(empty),
      spare_(empty),
      credit_(kMostCredit) {
  // The last batch may go over the limit.
  if (keyed && !properties_.empty()) aside_.reserve(2 * kMostBytes);
}

void Keeper::take(const trace::Batch& batch, const Monitor& monitor) {
  if (properties_.empty()) return;
  if (keyed_) {
    put_aside(batch);
  } else {
    copy_undecided(batch, monitor);
  }
  const RowNumber end = batch.first + static_cast<RowNumber>(batch.size);
  if (is_sweep_due(end, monitor)) sweep(end, monitor);
}

void Keeper::fill(Witness& witness) const {
  const RowNumber offset = witness.position - swept_at_;
  if (offset >= 0 && std::cmp_less(offset, aside_.size())) {
    aside_.fill(witness, static_cast<std::size_t>(offset));
    return;
  }
  const auto found = std::ranges::lower_bound(positions_, witness.position);
  if (found == positions_.end() || *found != witness.position) return;
  kept_.fill(witness, static_cast<std::size_t>(found - positions_.begin()));
}

void Keeper::copy_undecided(const trace::Batch& batch, const Monitor& monitor) {
  const auto size = static_cast<std::int64_t>(batch.size);
  credit_ = std::min(credit_ + size, kMostCredit);
  // Half of the room is left for the oldest rows, which are the likeliest to be shown.
  const bool all = credit_ > 0 && kept_.bytes() < kMostBytes / 2;
  ask(monitor, all ? batch.first : kNoRow);
  std::erase_if(undecided_, [&](RowNumber row) { return row < batch.first || row == kNoRow; });
  if (undecided_.empty()) return;
  sort_below(undecided_, batch.first, batch.first + size);
  if (all) credit_ -= kRowsForCopy * std::ssize(undecided_);
  for (const RowNumber row : undecided_) {
    if (kept_.bytes() >= kMostBytes) break;
    const auto index = static_cast<std::size_t>(row - batch.first);
    kept_.append(batch, index, index + 1);
    positions_.push_back(row);
  }
}

void Keeper::put_aside(const trace::Batch& batch) {
  if (aside_.bytes() < kMostBytes) aside_.append(batch, 0, batch.size);
}

bool Keeper::is_sweep_due(RowNumber end, const Monitor& monitor) const {
  std::int64_t keys = 0;
  for (const std::size_t property : properties_) keys += monitor.live_keys(property);
  if (keys > kMostKeysSwept) return false;
  const bool full = aside_.bytes() >= kMostBytes;
  const std::int64_t price = !keyed_ ? kRowsForCopy : full ? kRowsForVisitWhenFull : kRowsForVisit;
  return end - swept_at_ >= price * std::max({keys, sweep_cost_, full ? 0 : kLeastVisits});
}

void Keeper::sweep(RowNumber end, const Monitor& monitor) {
  ask(monitor, 0);
  const RowNumber aside_end = swept_at_ + static_cast<RowNumber>(aside_.size());
  const RowNumber from = keyed_ ? swept_at_ : end;
  sweep_cost_ = std::ranges::count_if(undecided_, [](RowNumber row) { return row != kNoRow; });
  sort_below(undecided_, from, keyed_ ? aside_end : end);

  std::size_t count = 0;
  std::size_t old = 0;
  for (const RowNumber row : undecided_) {
    if (spare_.bytes() >= kMostBytes) break;
    while (old < positions_.size() && positions_[old] < row) ++old;
    if (row >= from) {
      spare_.append(aside_, static_cast<std::size_t>(row - from));
    } else if (old < positions_.size() && positions_[old] == row) {
      spare_.append(kept_, old);
    } else {
      continue;
    }
    undecided_[count++] = row;
  }
  positions_.assign(undecided_.begin(), undecided_.begin() + static_cast<std::ptrdiff_t>(count));
  std::swap(kept_, spare_);
  spare_.clear();
  aside_.clear();
  swept_at_ = end;
}

void Keeper::ask(const Monitor& monitor, RowNumber from) {
  undecided_.clear();
  for (const std::size_t property : properties_) monitor.undecided(property, from, undecided_);
}

}  // namespace vigil::run
