#include "vigil/measure/recording.h"

#include <algorithm>
#include <cstring>

namespace vigil::measure {

Recording::Recording(trace::Reader& reader) {
  while (const trace::Batch* batch = reader.next()) {
    if (batch->size != 0) add(*batch);
  }
  clock_ = reader.time_base();
}

Recording::Cells& Recording::room_for(std::size_t rows, std::size_t columns) {
  if (!cells_.empty() && cells_.back().used + rows <= cells_.back().times.size()) {
    return cells_.back();
  }
  const std::size_t length = rows * std::clamp<std::size_t>(batches_.size(), 1, 256);
  Cells& cells = cells_.emplace_back();
  cells.tags.resize(length * columns);
  cells.payloads.resize(length * columns);
  cells.sizes.resize(length * columns);
  cells.times.resize(length);
  return cells;
}

void Recording::add(const trace::Batch& batch) {
  // Code that reads many rows at once may read past the last.
  const std::size_t stride = (batch.size / 64 + 2) * 64;
  Cells& cells = room_for(stride, batch.columns.size());
  Ticks* const times = &cells.times[cells.used];
  std::fill(std::copy_n(batch.times, batch.size, times), times + stride,
            batch.times[batch.size - 1]);

  std::vector<trace::Column>& columns = columns_.emplace_back();
  for (const trace::Column& column : batch.columns) {
    const std::size_t start = columns.size() * cells.times.size() + cells.used;
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Value value = copy(column[i]);
      cells.tags[start + i] = value.tag;
      cells.sizes[start + i] = value.size;
      std::memcpy(&cells.payloads[start + i], &value.integer, sizeof value.integer);
    }
    columns.push_back({&cells.tags[start], &cells.payloads[start], &cells.sizes[start]});
  }
  batches_.push_back({batch.size, batch.first, columns, times});
  cells.used += stride;
  rows_ += static_cast<std::int64_t>(batch.size);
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
