// Owns the text and items of many values, which are freed all at once. It uses the heap.
#ifndef VIGIL_MONITOR_VALUE_STORE_H
#define VIGIL_MONITOR_VALUE_STORE_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "value.h"

namespace vigil {

class ValueStore {
 public:
  ValueStore() = default;
  ValueStore(const ValueStore&) = delete;
  ValueStore& operator=(const ValueStore&) = delete;
  ValueStore(ValueStore&&) noexcept = default;
  ValueStore& operator=(ValueStore&&) noexcept = default;
  ~ValueStore() = default;

  /// The result lasts as long as the store, even if that is moved.
  Value copy(Value value) {
    if (value.tag == Tag::Text) {
      char* chars = take(chars_, value.size);
      std::copy_n(value.chars, value.size, chars);
      value.chars = chars;
    } else if (value.has_items()) {
      Value* items = take(items_, value.size);
      for (std::uint32_t i = 0; i < value.size; ++i) items[i] = copy(value.items[i]);
      value.items = items;
    }
    return value;
  }

 private:
  template <class T>
  struct Blocks {
    std::vector<std::vector<T>> all;
    std::size_t used = 0;  ///< Of the last.
  };

  template <class T>
  static T* take(Blocks<T>& blocks, std::size_t count) {
    constexpr std::size_t kLeast = 256 / sizeof(T);
    constexpr std::size_t kMost = 65536 / sizeof(T);
    const std::size_t last = blocks.all.empty() ? 0 : blocks.all.back().size();
    if (last == 0 || blocks.used + count > last) {
      blocks.all.emplace_back(std::max(count, std::clamp(2 * last, kLeast, kMost)));
      blocks.used = 0;
    }
    blocks.used += count;
    return blocks.all.back().data() + (blocks.used - count);
  }

  Blocks<char> chars_;
  Blocks<Value> items_;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_VALUE_STORE_H
