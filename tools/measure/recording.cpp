#include "vigil/measure/recording.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace vigil::measure {

Recording::Recording(trace::Reader& reader, std::size_t batch_rows) {
  while (const trace::Batch* batch = reader.next()) {
    for (std::size_t first = 0; first < batch->size; first += add(*batch, first)) {
      if (room_ == 0)
        begin_batch(batch_rows != 0 ? batch_rows : batch->size, batch->columns.size());
    }
  }
  clock_ = reader.time_base();
}

Recording::Cells& Recording::room_for(std::size_t rows, std::size_t columns) {
  if (!cells_.empty() && cells_.back().used + rows <= cells_.back().times.size()) {
    return cells_.back();
  }
  const std::size_t length = std::max(rows, std::min<std::size_t>(rows * batches_.size(), 1 << 19));
  Cells& cells = cells_.emplace_back();
  cells.tags.resize(length * columns);
  cells.payloads.resize(length * columns);
  cells.sizes.resize(length * columns);
  cells.times.resize(length);
  return cells;
}

void Recording::begin_batch(std::size_t rows, std::size_t columns) {
  // Code that reads many rows at once may read past the last.
  const std::size_t stride = (rows / 64 + 2) * 64;
  Cells& cells = room_for(stride, columns);
  next_ = std::exchange(cells.used, cells.used + stride);
  room_ = rows;
  std::vector<trace::Column>& views = columns_.emplace_back();
  for (std::size_t i = 0; i < columns; ++i) {
    const std::size_t start = i * cells.times.size() + next_;
    views.push_back({&cells.tags[start], &cells.payloads[start], &cells.sizes[start]});
  }
  batches_.push_back({0, rows_, views, &cells.times[next_]});
}

std::size_t Recording::add(const trace::Batch& batch, std::size_t first) {
  const std::size_t rows = std::min(batch.size - first, room_);
  Cells& cells = cells_.back();
  std::fill_n(std::copy_n(batch.times + first, rows, &cells.times[next_]), 64,
              batch.times[first + rows - 1]);
  for (std::size_t column = 0; column < batch.columns.size(); ++column) {
    const std::size_t start = column * cells.times.size() + next_;
    for (std::size_t i = 0; i < rows; ++i) {
      const Value value = copy(batch.columns[column][first + i]);
      cells.tags[start + i] = value.tag;
      cells.sizes[start + i] = value.size;
      std::memcpy(&cells.payloads[start + i], &value.integer, sizeof value.integer);
    }
  }
  batches_.back().size += rows;
  next_ += rows;
  room_ -= rows;
  rows_ += static_cast<std::int64_t>(rows);
  return rows;
}

Value Recording::copy(Value value) {
  if (value.tag == Tag::Text) return arena_.copy(value.text());
  if (value.has_items()) {
    Value* const items = arena_.copy(std::span(value.items, value.size));
    for (std::uint32_t i = 0; i < value.size; ++i) items[i] = copy(items[i]);
    value.items = items;
  }
  return value;
}

}  // namespace vigil::measure
