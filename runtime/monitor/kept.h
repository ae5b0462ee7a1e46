// A value that outlives its row, for `prev` and `hold`. It uses the heap.
#ifndef VIGIL_MONITOR_KEPT_H
#define VIGIL_MONITOR_KEPT_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "value.h"

namespace vigil {

class Kept {
 public:
  Kept() = default;
  explicit Kept(Value value) { keep(value); }
  Kept(const Kept& other) { keep(other.value_); }
  Kept(Kept&&) noexcept = default;
  Kept& operator=(const Kept& other) {
    if (this != &other) keep(other.value_);
    return *this;
  }
  Kept& operator=(Kept&&) noexcept = default;
  ~Kept() = default;

  /// Copies all that `value` points to, which must not lie in this object.
  void keep(Value value) {
    if (value.tag != Tag::Text && !value.has_items()) {
      value_ = value;
      return;
    }
    std::size_t bytes = 0;
    std::size_t items = 0;
    measure(value, bytes, items);
    // Reserved whole, so that the copies can point into the buffers as these fill.
    chars_.clear();
    chars_.reserve(bytes + 1);
    items_.clear();
    items_.reserve(items);
    value_ = copy(value);
  }

  /// Valid until the next `keep`.
  [[nodiscard]] Value value() const { return value_; }

 private:
  static void measure(Value value, std::size_t& bytes, std::size_t& items) {
    if (value.tag == Tag::Text) bytes += value.size;
    if (!value.has_items()) return;
    items += value.size;
    for (std::uint32_t i = 0; i < value.size; ++i) measure(value.items[i], bytes, items);
  }

  Value copy(Value value) {
    if (value.tag == Tag::Text) {
      const std::size_t first = chars_.size();
      chars_.insert(chars_.end(), value.chars, value.chars + value.size);
      value.chars = chars_.data() + first;
    } else if (value.has_items()) {
      const std::size_t first = items_.size();
      items_.resize(first + value.size);
      for (std::uint32_t i = 0; i < value.size; ++i) items_[first + i] = copy(value.items[i]);
      value.items = items_.data() + first;
    }
    return value;
  }

  Value value_;
  std::vector<char> chars_;
  std::vector<Value> items_;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_KEPT_H
