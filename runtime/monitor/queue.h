// A first-in, first-out queue on the heap. It allocates only to grow.
#ifndef VIGIL_MONITOR_QUEUE_H
#define VIGIL_MONITOR_QUEUE_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace vigil {

template <class T>
class Queue {
 public:
  using Entry = T;
  static constexpr std::int64_t kMostEntries = INT64_MAX;

  Queue() = default;
  Queue(const Queue&) = default;
  Queue& operator=(const Queue&) = default;
  Queue(Queue&& other) noexcept { *this = std::move(other); }
  /// Leaves `other` a valid queue.
  Queue& operator=(Queue&& other) noexcept {
    ring_.swap(other.ring_);
    std::swap(head_, other.head_);
    std::swap(tail_, other.tail_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Queue() = default;

  [[nodiscard]] bool empty() const { return head_ == tail_; }
  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(tail_ - head_); }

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
  T& at(std::size_t count) { return ring_[count & (capacity_ - 1)]; }

  [[gnu::noinline]] void grow() {
    std::vector<T> larger(std::max<std::size_t>(8, 2 * capacity_));
    for (std::size_t i = 0; i < capacity_; ++i) larger[i] = at(head_ + i);
    ring_.swap(larger);
    head_ = 0;
    tail_ = capacity_;
    capacity_ = ring_.size();
  }

  std::vector<T> ring_;
  std::size_t head_ = 0;  ///< These two count up for ever, and may wrap.
  std::size_t tail_ = 0;
  std::size_t capacity_ = 0;  ///< A power of two, once there is any.
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_QUEUE_H
