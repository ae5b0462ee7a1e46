#include "vigil/run/origins.h"

#include <algorithm>
#include <bit>

namespace vigil::run {
namespace {

constexpr std::size_t kLeastRowsInBlock = 8;

/// Whether each lies as far from the one before.
bool is_steady(std::span<const std::int64_t> lines) {
  if (lines.size() < 2) return true;
  const std::int64_t stride = lines[1] - lines[0];
  // Compilers make vectors of a loop whose count they know.
  constexpr std::size_t kBlock = 64;
  std::int64_t odd = 0;
  std::size_t i = 1;
  for (; i + kBlock <= lines.size(); i += kBlock) {
    const std::int64_t* block = &lines[i];
#pragma GCC unroll 4
    for (std::size_t j = 0; j < kBlock; ++j) odd |= block[j] - (block - 1)[j] - stride;
  }
  for (; i < lines.size(); ++i) odd |= lines[i] - lines[i - 1] - stride;
  return odd == 0;
}

template <class Entry>
void keep_wanted(std::vector<Entry>& entries, std::span<const RowNumber> positions,
                 RowNumber from) {
  std::erase_if(entries, [&](const Entry& entry) {
    const auto wanted = std::ranges::lower_bound(positions, entry.position);
    return entry.end <= from && (wanted == positions.end() || *wanted >= entry.end);
  });
}

}  // namespace

Origins::PackedNumbers::PackedNumbers(std::span<const std::int64_t> numbers)
    : least_(std::ranges::min(numbers)),
      width_((std::bit_width(static_cast<std::uint64_t>(std::ranges::max(numbers) - least_)) + 7) /
             8),
      bytes_(width_ * numbers.size()) {
  for (std::uint8_t* out = bytes_.data(); const std::int64_t number : numbers) {
    for (std::size_t i = 0; i < width_; ++i)
      *out++ = static_cast<std::uint8_t>((number - least_) >> 8 * i);
  }
}

std::int64_t Origins::PackedNumbers::operator[](std::size_t index) const {
  std::int64_t number = 0;
  for (std::size_t i = 0; i < width_; ++i)
    number |= std::int64_t{bytes_[index * width_ + i]} << 8 * i;
  return least_ + number;
}

void Origins::add_block(const trace::Batch& batch) {
  std::vector<std::int64_t> rows(batch.size);
  std::vector<std::int64_t> lines(batch.size);
  for (std::size_t i = 0; i < batch.size; ++i) {
    const RowNumber position = batch.first + static_cast<RowNumber>(i);
    const RowNumber row = batch.file_rows != nullptr ? batch.file_rows[i] : position;
    rows[i] = row - position;
    lines[i] = batch.lines[i] - row;
  }
  blocks_.push_back({batch.first, batch.first + static_cast<RowNumber>(batch.size),
                     PackedNumbers(rows), PackedNumbers(lines)});
}

void Origins::add(const trace::Batch& batch) {
  const bool irregular = batch.file_rows != nullptr || !is_steady({batch.lines, batch.size});
  if (irregular && packs_ && batch.size >= kLeastRowsInBlock) return add_block(batch);
  // Three rows of a steady batch leave a run that predicts the others.
  const std::size_t needed = irregular ? batch.size : std::min<std::size_t>(batch.size, 3);
  for (std::size_t i = 0; i < needed; ++i) {
    const RowNumber position = batch.first + static_cast<RowNumber>(i);
    add(position, {batch.file_rows != nullptr ? batch.file_rows[i] : position, batch.lines[i]});
  }
  if (batch.size > 0) runs_.back().end = batch.first + static_cast<RowNumber>(batch.size);
}

void Origins::add(RowNumber position, Origin origin) {
  if (!runs_.empty()) {
    Run& last = runs_.back();
    if (position == last.position + 1) last.stride = origin.line - last.first.line;
    const Origin expected = last.at(position);
    if (expected.row == origin.row && expected.line == origin.line) return;
    last.end = position;
  }
  runs_.push_back({position, position + 1, origin, 1});
}

std::optional<Origin> Origins::find(RowNumber position) const {
  const auto block = std::ranges::upper_bound(blocks_, position, {}, &Block::end);
  if (block != blocks_.end() && position >= block->position) {
    const auto index = static_cast<std::size_t>(position - block->position);
    const RowNumber row = position + block->rows[index];
    return Origin{row, row + block->lines[index]};
  }
  const auto run = std::ranges::upper_bound(runs_, position, {}, &Run::end);
  if (run == runs_.end() || position < run->position) return std::nullopt;
  return run->at(position);
}

void Origins::keep_only(std::span<const RowNumber> positions, RowNumber from) {
  // The last run goes on into the next batch.
  keep_wanted(runs_, positions, runs_.empty() ? from : std::min(from, runs_.back().position));
  keep_wanted(blocks_, positions, from);
}

}  // namespace vigil::run
