// The timers of a shard's keys.
//
// Most timers are set in the order in which they come due, and most are cancelled. Those wait in a
// ring of ids, where to cancel one is a single store to a small array; to unlink it from a list
// would write to two other records. The rest go to the Timers that emitted monitors use.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <numeric>
#include <vector>

#include "vigil/monitor/timers.h"

namespace vigil::jit {

/// It has the interface of Timers.
class Deadlines {
 public:
  template <class Entries>
  [[gnu::always_inline]] void set(Entries& entries, KeyId id, Ticks due) {
    Timer& timer = entries[id].timer;
    if (timer.due == due) return;
    if (timer.due != kNever && timer.before == kInRing) {
      ring_[timer.after & mask_] = 0;
      --size_;
      timer.due = kNever;
    } else if (timer.due != kNever) {
      set_other(entries, id, kNever);
    }
    if (due == kNever) return;
    if (due < latest_ && size_ != 0) return set_other(entries, id, due);
    if (end_ - first_ > mask_) make_room(entries);
    timer = {due, kInRing, end_};
    ring_[end_++ & mask_] = id;
    ++size_;
    latest_ = due;
    none_before_ = std::min(none_before_, due);
  }

  [[nodiscard]] bool may_be_due(Ticks now) const {
    return now >= none_before_ || others_.may_be_due(now);
  }

  template <class Entries>
  KeyId first_due(Entries& entries, Ticks now) {
    skip_cancelled();
    const KeyId first = size_ != 0 ? ring_[first_ & mask_] : 0;
    none_before_ = first != 0 ? entries[first].timer.due : kNever;
    const Ticks limit = std::min(now, none_before_);
    const KeyId other = others_.may_be_due(limit) ? others_.first_due(entries, limit) : 0;
    return other != 0 || none_before_ > now ? other : first;
  }

  /// No timer is due before this. Requires that none is due by `now`.
  template <class Entries>
  Ticks none_before(Entries& entries, Ticks now) {
    first_due(entries, now);
    others_.first_due(entries, now);
    Ticks early = now;
    Ticks late = none_before_;
    if (late <= early || !others_.may_be_due(late - 1)) return late;
    while (early + 1 < late) {
      const Ticks middle = std::midpoint(early, late);
      (others_.may_be_due(middle) ? late : early) = middle;
    }
    return late;
  }

  [[nodiscard]] std::size_t heap_bytes() const { return ring_.size() * sizeof(KeyId); }

 private:
  /// As a Timer's `before`, it says that `after` is its place in the ring.
  static constexpr KeyId kInRing = UINT32_MAX;

  template <class Entries>
  [[gnu::noinline]] void set_other(Entries& entries, KeyId id, Ticks due) {
    others_.set(entries, id, due);
  }

  void skip_cancelled() {
    while (first_ != end_ && ring_[first_ & mask_] == 0) ++first_;
  }

  /// Leaves at least a quarter free, and no more room than the timers that are set call for.
  template <class Entries>
  [[gnu::noinline]] void make_room(Entries& entries) {
    skip_cancelled();
    if (end_ - first_ <= ring_.size() / 4 * 3) return;
    if (size_ > UINT32_MAX / 8) throw std::bad_alloc();
    std::vector<KeyId> ring(std::bit_ceil(2 * std::size_t{size_} + 8));
    std::uint32_t place = 0;
    for (; first_ != end_; ++first_) {
      const KeyId id = ring_[first_ & mask_];
      if (id == 0) continue;
      entries[id].timer.after = place;
      ring[place++] = id;
    }
    ring_.swap(ring);
    mask_ = static_cast<std::uint32_t>(ring_.size() - 1);
    first_ = 0;
    end_ = place;
  }

  std::vector<KeyId> ring_ = std::vector<KeyId>(8);  ///< 0 for a timer that was cancelled.
  std::uint32_t mask_ = 7;
  std::uint32_t first_ = 0;  ///< These two wrap around.
  std::uint32_t end_ = 0;
  std::uint32_t size_ = 0;
  Ticks latest_ = INT64_MIN;
  Ticks none_before_ = kNever;  ///< In the ring.
  Timers others_;
};

}  // namespace vigil::jit
