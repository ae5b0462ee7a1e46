#include "vigil/run/row_store.h"

#include <algorithm>
#include <cstring>

namespace vigil::run {
namespace {

bool is_scalar(trace::FieldType type) {
  using trace::FieldType;
  return type != FieldType::Text && type != FieldType::List && type != FieldType::Any;
}

std::size_t bytes_behind(Value value) {
  if (value.tag == Tag::Text) return value.size;
  std::size_t bytes = 0;
  if (!value.has_items()) return bytes;
  for (std::uint32_t i = 0; i < value.size; ++i)
    bytes += sizeof value + bytes_behind(value.items[i]);
  return bytes;
}

/// Texts are mostly short, and for those a call of memcpy costs more than the copying.
void copy_text(char* to, const char* from, std::size_t size) {
  if (size < 4 || size > 16) {
    std::copy_n(from, size, to);
  } else if (size <= 8) {
    std::memcpy(to, from, 4);
    std::memcpy(to + size - 4, from + size - 4, 4);
  } else {
    std::memcpy(to, from, 8);
    std::memcpy(to + size - 8, from + size - 8, 8);
  }
}

}  // namespace

RowStore::RowStore(const trace::Schema& schema, const std::vector<std::size_t>& fields,
                   bool keeps_time)
    : keeps_time_(keeps_time),
      row_bytes_(fields.size() * (sizeof(Tag) + sizeof(std::uint64_t)) +
                 (keeps_time ? sizeof(Ticks) : 0)) {
  for (const std::size_t field : fields) {
    columns_.push_back({field, is_scalar(schema.fields[field].type)});
  }
}

void RowStore::reserve(std::size_t bytes) {
  const std::size_t rows = bytes / std::max<std::size_t>(row_bytes_, 1);
  if (keeps_time_) times_.reserve(rows);
  for (Column& column : columns_) {
    column.tags.reserve(rows);
    column.payloads.reserve(rows);
    if (!column.scalar) chars_.reserve(bytes);
  }
}

void RowStore::clear() {
  for (Column& column : columns_) {
    column.tags.clear();
    column.payloads.clear();
  }
  times_.clear();
  chars_.clear();
  lists_.clear();
  size_ = list_bytes_ = padding_ = 0;
}

void RowStore::append(const trace::Batch& batch, std::size_t begin, std::size_t end) {
  if (keeps_time_) times_.insert(times_.end(), batch.times + begin, batch.times + end);
  for (Column& column : columns_) {
    const trace::Column& source = batch.columns[column.field];
    column.tags.insert(column.tags.end(), source.tags + begin, source.tags + end);
    column.payloads.insert(column.payloads.end(), source.payloads + begin, source.payloads + end);
    if (!column.scalar) pack_all(source, begin, end, column.payloads.data() + size_);
  }
  size_ += end - begin;
}

void RowStore::append(const RowStore& other, std::size_t index) {
  if (keeps_time_) times_.push_back(other.times_[index]);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Column& source = other.columns_[i];
    const Tag tag = source.tags[index];
    columns_[i].tags.push_back(tag);
    columns_[i].payloads.push_back(tag >= Tag::Text ? pack(other.value(source, index))
                                                    : source.payloads[index]);
  }
  ++size_;
}

void RowStore::fill(Witness& witness, std::size_t index) const {
  if (keeps_time_) {
    witness.time = times_[index];
    witness.has_time = true;
  }
  for (const Column& column : columns_) {
    witness.values.resize(std::max(witness.values.size(), column.field + 1));
    witness.values[column.field].emplace(value(column, index));
  }
}

Value RowStore::value(const Column& column, std::size_t index) const {
  const std::uint64_t payload = column.payloads[index];
  Value value;
  value.tag = column.tags[index];
  if (value.has_items()) return lists_[payload].value();
  if (value.tag == Tag::Text) {
    return std::string_view(chars_).substr(payload >> 32, payload & UINT32_MAX);
  }
  std::memcpy(&value.integer, &payload, sizeof payload);
  return value;
}

void RowStore::pack_all(trace::Column source, std::size_t begin, std::size_t end,
                        std::uint64_t* payloads) {
  std::size_t place = chars_.size();
  std::size_t bytes = 0;
  for (std::size_t i = begin; i < end; ++i)
    bytes += source.tags[i] == Tag::Text ? source.sizes[i] : 0;
  chars_.resize(place + bytes);
  char* const chars = chars_.data();
  for (std::size_t i = begin; i < end; ++i, ++payloads) {
    const Value value = source[i];
    if (value.tag == Tag::Text) {
      copy_text(chars + place, value.chars, value.size);
      *payloads = place << 32 | value.size;
      place += value.size;
    } else if (value.has_items()) {
      *payloads = pack(value);
    }
  }
}

std::uint64_t RowStore::pack(Value value) {
  if (value.tag == Tag::Text) {
    const std::uint64_t place = chars_.size();
    chars_.append(value.text());
    return place << 32 | value.size;
  }
  lists_.emplace_back(value);
  list_bytes_ += sizeof(Kept) + bytes_behind(value);
  return lists_.size() - 1;
}

}  // namespace vigil::run
