#include "vigil/run/history.h"

#include <algorithm>

namespace vigil::run {
namespace {

// The oldest of the obligations that wait is nearly always the first to fail, so few are needed.
constexpr std::size_t kMostKeptOfBatch = 16;
constexpr std::size_t kMostKept = 1024;

}  // namespace

void History::begin(const trace::Batch& batch) {
  batch_ = &batch;
  origins_.add(batch);
}

void History::keep(std::size_t property, std::span<const RowNumber> undecided) {
  std::map<RowNumber, Witness>& kept = kept_[property];
  kept.erase(kept.begin(), undecided.empty() ? kept.end() : kept.lower_bound(undecided.front()));
  const std::size_t limit = std::min(kept.size() + kMostKeptOfBatch, kMostKept);
  for (auto row = std::ranges::lower_bound(undecided, batch_->first);
       row != undecided.end() && kept.size() < limit; ++row) {
    kept.emplace(*row, copy(*row));
  }
}

void History::retire() {
  last_position_ = batch_->first + static_cast<RowNumber>(batch_->size) - 1;
  last_ = copy(last_position_);
  batch_ = nullptr;
}

void History::prune(std::span<const RowNumber> undecided) {
  origins_.keep_only(undecided);
  prune_above_ = 2 * (undecided.size() + 1);
}

Witness History::recall(std::size_t property, RowNumber position, Ticks time) const {
  if (std::optional<Witness> row = recent(position)) return *row;
  const auto kept = kept_[property].find(position);
  if (kept != kept_[property].end()) return kept->second;
  const Origin origin = origins_[position];
  return {origin.row, origin.line, time};
}

std::optional<Witness> History::recent(RowNumber position) const {
  if (position == last_position_) return last_;
  if (batch_ != nullptr && position >= batch_->first) return copy(position);
  return std::nullopt;
}

Witness History::copy(RowNumber position) const {
  const auto i = static_cast<std::size_t>(position - batch_->first);
  Witness row{batch_->file_rows != nullptr ? batch_->file_rows[i] : position, batch_->lines[i],
              batch_->times[i]};
  row.starts_trace = position == 0;
  row.values.reserve(batch_->columns.size());
  for (const trace::Column& column : batch_->columns) row.values.emplace_back(column[i]);
  return row;
}

}  // namespace vigil::run
