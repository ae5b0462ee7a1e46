// Values as bytes that are the same just if the values are equal by `==`. No such string of bytes
// begins another of as many values. It uses the heap.
#ifndef VIGIL_MONITOR_INDEX_KEY_H
#define VIGIL_MONITOR_INDEX_KEY_H

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "compare.h"
#include "value.h"

namespace vigil {

class IndexKey {
 public:
  void clear() { size_ = 0; }
  [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }

  void add(Value value) {
    value = detail::whole_as_integer(detail::bool_as_number(value));
    put(&value.tag, sizeof value.tag);
    if (value.is_number()) return put(&value.integer, sizeof value.integer);
    if (value.is_missing()) return;
    if (value.tag == Tag::Record) return add_members(value);
    put(&value.size, sizeof value.size);
    if (value.tag == Tag::Text) return put(value.chars, value.size);
    for (std::uint32_t i = 0; i < value.size; ++i) add(value.items[i]);
  }

 private:
  void add_members(Value record) {
    for (const Value* key = nullptr; (key = detail::next_member(record, key)) != nullptr;) {
      add(key[0]);
      add(key[1]);
    }
    add(Value());
  }

  void put(const void* from, std::size_t count) {
    if (count == 0) return;
    if (size_ + count > buffer_.size()) buffer_.resize(2 * (size_ + count));
    std::memcpy(&buffer_[size_], from, count);
    size_ += count;
  }

  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_INDEX_KEY_H
