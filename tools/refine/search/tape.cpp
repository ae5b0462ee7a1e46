#include "vigil/refine/search/tape.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace vigil::refine {
namespace {

/// Code that reads many rows at once may read so far past the last.
constexpr std::size_t kRowsPastBatch = 128;

std::span<const std::uint64_t> as_words(const std::int64_t* numbers, std::size_t count) {
  return {reinterpret_cast<const std::uint64_t*>(numbers), count};
}

}  // namespace

Tape::Tape(std::string path, trace::Reader& reader, const Cancel& cancel) : path_(std::move(path)) {
  while (const trace::Batch* batch = reader.next()) {
    if (cancel && cancel()) throw Cancelled();
    if (batch->size > 0) add(*batch);
  }
  clock_ = reader.time_base();
}

void Tape::add(const trace::Batch& batch) {
  const std::size_t size = batch.size;
  Block block{
      seek::Packed::of_multiples(as_words(batch.times, size), store_, scratch_), {}, {}, {}};
  if (batch.lines != nullptr) block.lines = {as_words(batch.lines, size), store_};
  if (batch.file_rows != nullptr) block.file_rows.emplace(as_words(batch.file_rows, size), store_);
  const std::size_t count = blocks_.size();
  const auto rows_before = static_cast<std::size_t>(count == 0 ? 0 : rows() - start(count - 1));
  block.fields.reserve(batch.columns.size());
  for (std::size_t i = 0; i < batch.columns.size(); ++i) {
    const Cells* const before = count == 0 ? nullptr : &blocks_.back().fields[i];
    block.fields.push_back(keep(batch.columns[i], size, before, rows_before));
  }
  blocks_.push_back(std::move(block));
  starts_.push_back(rows() + static_cast<RowNumber>(size));
  longest_ = std::max(longest_, size);
}

Tape::Cells Tape::keep(const trace::Column& column, std::size_t rows, const Cells* before,
                       std::size_t rows_before) {
  Cells cells;
  if (rows <= rows_before && std::memcmp(before->tags, column.tags, rows) == 0) {
    cells.tags = before->tags;
  } else {
    cells.tags = static_cast<const Tag*>(std::memcpy(store_.allocate(rows), column.tags, rows));
  }
  std::uint8_t greatest = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    greatest = std::max(greatest, static_cast<std::uint8_t>(column.tags[i]));
  }
  if (static_cast<Tag>(greatest) >= Tag::Text) {
    keep_contents(column, rows, cells);
  } else if (static_cast<Tag>(greatest) >= Tag::Int) {
    cells.payloads = {{column.payloads, rows}, store_};
  }
  return cells;
}

void Tape::keep_contents(const trace::Column& column, std::size_t rows, Cells& cells) {
  constexpr std::size_t kShort = 16;
  auto* const sizes =
      reinterpret_cast<std::uint32_t*>(store_.allocate(rows * sizeof(std::uint32_t)));
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    sizes[i] = column.tags[i] >= Tag::Text ? column.sizes[i] : 0;
    bytes += column.tags[i] == Tag::Text ? sizes[i] : 0;
  }
  char* chars = store_.allocate(bytes + kShort);
  scratch_.resize(rows);
  for (std::size_t i = 0; i < rows; ++i) {
    const Tag tag = column.tags[i];
    scratch_[i] = std::bit_cast<std::uint64_t>(chars);
    if (tag == Tag::Text && sizes[i] > 0) {
      // A copy of a fixed length takes no call; see Note: Padding.
      const char* const text = column[i].chars;
      std::memcpy(chars, text, kShort);
      if (sizes[i] > kShort) std::memcpy(chars, text, sizes[i]);
      chars += sizes[i];
    } else if (tag > Tag::Text) {
      scratch_[i] = std::bit_cast<std::uint64_t>(deep_copy(column[i]).items);
    } else if (tag == Tag::Int || tag == Tag::Float) {
      scratch_[i] = column.payloads[i];
    }
  }
  cells.sizes = sizes;
  cells.payloads = {scratch_, store_};
}

Value Tape::deep_copy(Value value) {
  if (value.tag == Tag::Text) {
    char* const chars = store_.allocate(value.size);
    return std::string_view(chars, value.text().copy(chars, value.size));
  }
  if (value.has_items()) {
    auto* const items = reinterpret_cast<Value*>(store_.allocate(value.size * sizeof(Value)));
    for (std::uint32_t i = 0; i < value.size; ++i) new (&items[i]) Value(deep_copy(value.items[i]));
    value.items = items;
  }
  return value;
}

std::size_t Tape::block_of(RowNumber row) const {
  const auto after = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, row);
  return static_cast<std::size_t>(after - starts_.begin()) - 1;
}

Value Tape::value(std::size_t field, RowNumber row) const {
  const std::size_t block = block_of(row);
  const auto at = static_cast<std::size_t>(row - start(block));
  const Cells& cells = blocks_[block].fields[field];
  const std::uint64_t payload = cells.payloads[at];
  const std::uint32_t size = cells.sizes != nullptr ? cells.sizes[at] : 0;
  return trace::Column{cells.tags + at, &payload, &size}[0];
}

Ticks Tape::time(RowNumber row) const {
  const std::size_t block = block_of(row);
  return static_cast<Ticks>(blocks_[block].times[static_cast<std::size_t>(row - start(block))]);
}

std::int64_t Tape::line(RowNumber row) const {
  const std::size_t block = block_of(row);
  const auto at = static_cast<std::size_t>(row - start(block));
  return static_cast<std::int64_t>(blocks_[block].lines[at]);
}

RowNumber Tape::file_row(RowNumber row) const {
  const std::size_t block = block_of(row);
  const std::optional<seek::Packed>& numbers = blocks_[block].file_rows;
  if (!numbers) return row;
  return static_cast<RowNumber>((*numbers)[static_cast<std::size_t>(row - start(block))]);
}

Tape::Player::Player(const Tape& tape, std::span<const std::size_t> fields)
    : tape_(tape),
      fields_(fields),
      length_(tape.longest_ + kRowsPastBatch),
      words_(length_ * (fields.size() + 1)),
      no_sizes_(length_),
      columns_(fields.size()) {
  batch_.columns = columns_;
}

const trace::Batch& Tape::Player::play(RowNumber first, RowNumber end, RowNumber number) {
  const std::size_t index = tape_.block_of(first);
  const Block& block = tape_.blocks_[index];
  const auto from = static_cast<std::size_t>(first - tape_.start(index));
  const auto size = static_cast<std::size_t>(std::min(end, tape_.start(index + 1)) - first);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Cells& cells = block.fields[fields_[i]];
    columns_[i] = {cells.tags + from, cells.payloads.unpack(from, size, &words_[length_ * (i + 1)]),
                   cells.sizes != nullptr ? cells.sizes + from : no_sizes_.data()};
  }
  const std::uint64_t* const times = block.times.unpack(from, size, words_.data());
  if (times != words_.data()) std::copy_n(times, size, words_.data());
  std::fill_n(&words_[size], kRowsPastBatch, words_[size - 1]);
  batch_.times = reinterpret_cast<const Ticks*>(words_.data());
  batch_.size = size;
  batch_.first = number;
  return batch_;
}

}  // namespace vigil::refine
