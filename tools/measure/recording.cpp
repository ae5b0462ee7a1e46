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

void Recording::add(const trace::Batch& batch) {
  // Code that reads many rows at once may read past the last.
  const std::size_t stride = (batch.size / 64 + 2) * 64;
  const std::size_t size = stride * batch.columns.size();
  Cells& cells = cells_.emplace_back();
  cells.tags.resize(size);
  cells.payloads.resize(size);
  cells.sizes.resize(size);
  cells.times.assign(stride, batch.times[batch.size - 1]);
  std::copy_n(batch.times, batch.size, cells.times.begin());

  for (const trace::Column& column : batch.columns) {
    const std::size_t start = cells.columns.size() * stride;
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Value value = copy(column[i]);
      cells.tags[start + i] = value.tag;
      cells.sizes[start + i] = value.size;
      std::memcpy(&cells.payloads[start + i], &value.integer, sizeof value.integer);
    }
    cells.columns.push_back({&cells.tags[start], &cells.payloads[start], &cells.sizes[start]});
  }
  batches_.push_back({batch.size, batch.first, cells.columns, cells.times.data()});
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
