// The queue of one key among many: its first entry needs no allocation. See queue.h.
#ifndef VIGIL_MONITOR_SMALL_QUEUE_H
#define VIGIL_MONITOR_SMALL_QUEUE_H

#include <cstddef>
#include <cstdint>

namespace vigil {

template <class T>
class SmallQueue {
 public:
  using Entry = T;
  static constexpr std::int64_t kMostEntries = INT32_MAX;

  SmallQueue() = default;
  SmallQueue(const SmallQueue& other) { *this = other; }
  SmallQueue& operator=(const SmallQueue& other) {
    if (this == &other) return *this;
    release();
    for (std::uint32_t i = 0; i < other.size_; ++i) push(const_cast<SmallQueue&>(other)[i]);
    return *this;
  }
  ~SmallQueue() { release(); }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::int64_t size() const { return size_; }

  T& front() { return (*this)[0]; }
  T& back() { return (*this)[size() - 1]; }
  T& operator[](std::int64_t position) {
    return mask_ == 0 ? room_.one
                      : room_.many[(head_ + static_cast<std::uint32_t>(position)) & mask_];
  }

  bool push(T entry) {
    if (size_ > mask_) grow();
    if (mask_ == 0) {
      room_.one = entry;
    } else {
      (*this)[size_] = entry;
    }
    ++size_;
    return true;
  }
  void pop() {
    ++head_;
    --size_;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

 private:
  [[gnu::noinline]] void grow() {
    const std::uint32_t size = size_;
    const std::size_t capacity = mask_ == 0 ? 4 : std::size_t{2} * size;
    T* const larger = new T[capacity];
    for (std::uint32_t i = 0; i < size; ++i) larger[i] = (*this)[i];
    release();
    room_.many = larger;
    size_ = size;
    mask_ = static_cast<std::uint32_t>(capacity - 1);
  }

  void release() {
    if (mask_ != 0) delete[] room_.many;
    head_ = size_ = mask_ = 0;
  }

  union Room {
    T* many;
    T one;
    Room() : one() {}
  } room_;
  std::uint32_t head_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t mask_ = 0;  ///< The capacity, less 1.
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_SMALL_QUEUE_H
