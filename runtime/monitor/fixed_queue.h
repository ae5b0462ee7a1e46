// A first-in, first-out queue that never allocates.
#ifndef VIGIL_MONITOR_FIXED_QUEUE_H
#define VIGIL_MONITOR_FIXED_QUEUE_H

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace vigil {

template <class T, std::size_t kCapacity>
class FixedQueue {
 public:
  using Entry = T;
  static constexpr auto kMostEntries = static_cast<std::int64_t>(kCapacity);

  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr std::int64_t size() const { return size_; }

  // Where there is no such entry, these give some other.
  constexpr T& front() { return entries_[head_]; }
  constexpr T& back() { return (*this)[size() - 1]; }
  constexpr T& operator[](std::int64_t position) {
    const auto offset = static_cast<std::size_t>(position);
    return entries_[wrap(head_ + (offset < kCapacity ? offset : 0))];
  }

  /// False if the queue is full.
  [[nodiscard]] constexpr bool push(const T& entry) {
    if (size_ == kCapacity) return false;
    entries_[wrap(std::size_t{head_} + size_)] = entry;
    ++size_;
    return true;
  }
  constexpr void pop() {
    head_ = static_cast<Index>(wrap(std::size_t{head_} + 1));
    --size_;
  }
  constexpr void pop_back() { --size_; }
  constexpr void clear() { size_ = 0; }

 private:
  // Not a byte, a store to which could alias any other state and would force it out of registers.
  using Index = std::conditional_t<(kCapacity <= UINT16_MAX), std::uint16_t, std::uint32_t>;

  static constexpr std::size_t wrap(std::size_t slot) {
    return slot < kCapacity ? slot : slot - kCapacity;
  }

  T entries_[kCapacity]{};
  Index head_ = 0;
  Index size_ = 0;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_FIXED_QUEUE_H
