// A first-in, first-out queue on the heap. It allocates only to grow.
#ifndef VIGIL_MONITOR_QUEUE_H
#define VIGIL_MONITOR_QUEUE_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace vigil {

template <class T>
class Queue {
 public:
  using Entry = T;
  static constexpr std::int64_t kMostEntries = INT64_MAX;

  Queue() = default;
  Queue(const Queue& other) {
    if (!other.empty()) take_entries(other, other.capacity_);
  }
  Queue& operator=(const Queue& other) {
    if (this != &other) *this = Queue(other);
    return *this;
  }
  Queue(Queue&& other) noexcept { *this = std::move(other); }
  /// Leaves `other` a valid queue.
  Queue& operator=(Queue&& other) noexcept {
    owned_.swap(other.owned_);
    std::swap(ring_, other.ring_);
    std::swap(mask_, other.mask_);
    std::swap(head_, other.head_);
    std::swap(tail_, other.tail_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Queue() = default;

  [[nodiscard]] bool empty() const { return head_ == tail_; }
  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(tail_ - head_); }

  // Where there is no such entry, these give some other.
  T& front() { return at(head_); }
  T& back() { return at(tail_ - 1); }
  T& operator[](std::int64_t position) { return at(head_ + static_cast<std::size_t>(position)); }

  /// Always true, as FixedQueue's is while it has room.
  bool push(T entry) {
    if (tail_ - head_ == capacity_) grow();
    at(tail_++) = entry;
    return true;
  }
  void pop() { ++head_; }
  void pop_back() { --tail_; }
  void clear() { head_ = tail_; }

 private:
  T& at(std::size_t count) { return ring_[count & mask_]; }

  [[gnu::noinline]] void grow() { take_entries(*this, std::max<std::size_t>(8, 2 * capacity_)); }

  void take_entries(const Queue& from, std::size_t capacity) {
    auto cells = std::make_unique<T[]>(capacity);
    const std::size_t count = from.tail_ - from.head_;
    for (std::size_t i = 0; i < count; ++i) cells[i] = from.ring_[(from.head_ + i) & from.mask_];
    owned_ = std::move(cells);
    ring_ = owned_.get();
    mask_ = capacity - 1;
    head_ = 0;
    tail_ = count;
    capacity_ = capacity;
  }

  static T* nowhere() {
    static T none{};
    return &none;
  }

  std::unique_ptr<T[]> owned_;
  T* ring_ = nowhere();
  std::size_t mask_ = 0;
  std::size_t head_ = 0;  ///< These two count up for ever, and may wrap.
  std::size_t tail_ = 0;
  std::size_t capacity_ = 0;  ///< A power of two, once there is any.
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_QUEUE_H
