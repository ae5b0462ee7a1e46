// The live keys of the properties that share a `per`, and their timers.
//
// The table gives each key a number, and its user keeps the key's state under that number. After a
// key has read a row or let time pass, the user says when it must next be woken. A key whose state
// is as at the start is dropped, so memory follows the keys that have something to remember.
#ifndef VIGIL_MONITOR_KEY_TABLE_H
#define VIGIL_MONITOR_KEY_TABLE_H

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "hash.h"
#include "timers.h"
#include "types.h"

namespace vigil {

/// In place of a time to wake: the key's state is as at the start.
inline constexpr Ticks kFresh = INT64_MIN;

/// The time to wake a key that two properties share.
constexpr Ticks wake_both(Ticks a, Ticks b) {
  return a == kFresh || (b != kFresh && b < a) ? b : a;
}

/// What is due at once waits for the next row of its key, or for time to move, or for the end.
constexpr Ticks next_wake(Ticks wake, Ticks now) {
  return wake > now ? wake : now == kNever ? kNever : now + 1;
}

/// `Room` is HeapRoom or a FixedRoom.
template <class Room>
class KeyTable {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view text(KeyId id) const { return entries_[id].text.view(); }
  [[nodiscard]] Ticks wake_time(KeyId id) const { return entries_[id].timer.due; }
  /// The number that the next new key will get. It is at most 1 more than any before.
  [[nodiscard]] KeyId spare() const { return free_ != 0 ? free_ : used_ + 1; }

  /// Calls `step(id, is_new)`, which returns the time to wake the key, or kFresh. False if the key
  /// was new and had to be kept, and there was no room.
  template <class Step>
  bool visit(std::string_view key, Ticks now, Step&& step) {
    const std::uint32_t hash = hash_of(key);
    KeyId* link = &bucket(hash);
    while (*link != 0 && (entries_[*link].hash != hash || text(*link) != key)) {
      link = &entries_[*link].next;
    }
    const Ticks wake = step(*link != 0 ? *link : spare(), *link == 0);
    if (wake == kFresh) {
      if (*link != 0) remove(*link);
      return true;
    }
    if (*link == 0 && size_ == Room::kMostKeys) return false;
    set_timer(*link != 0 ? *link : add(key, hash), wake, now);
    return true;
  }

  [[nodiscard]] bool may_expire(Ticks now) const { return timers_.may_be_due(now); }

  /// Calls `advance(id)`, which returns as `step` does, for each key whose time to wake has come.
  template <class Advance>
  void expire(Ticks now, Advance&& advance) {
    if (!may_expire(now)) return;
    while (const KeyId id = timers_.first_due(entries_, now)) {
      timers_.set(entries_, id, kNever);
      const Ticks wake = advance(id);
      if (wake != kFresh) {
        set_timer(id, wake, now);
        continue;
      }
      KeyId* link = &bucket(entries_[id].hash);
      while (*link != id) link = &entries_[*link].next;
      remove(*link);
    }
  }

  /// In an order that does not depend on hashes.
  template <class Visit>
  void each(Visit&& visit) const {
    for (KeyId id = 1; id <= used_; ++id) {
      if (entries_[id].timer.due != kFresh) visit(id);
    }
  }

 private:
  /// One that is not in use has kFresh for its time, and `next` leads to the other such.
  struct Entry {
    KeyId next = 0;
    std::uint32_t hash = 0;
    typename Room::Text text;
    Timer timer;
  };

  KeyId& bucket(std::uint32_t hash) {
    return buckets_[static_cast<std::size_t>(std::uint64_t{hash} * buckets_.size() >> 32)];
  }

  void set_timer(KeyId id, Ticks wake, Ticks now) {
    timers_.set(entries_, id, next_wake(wake, now));
  }

  KeyId add(std::string_view key, std::uint32_t hash) {
    if (buckets_.grow_for(size_ + 1)) each([&](KeyId id) { file(id); });
    const KeyId id = spare();
    if (free_ != 0) {
      free_ = entries_[id].next;
    } else {
      entries_.reach(++used_);
    }
    Entry& entry = entries_[id];
    entry.hash = hash;
    entry.text.assign(key);
    entry.timer.due = kNever;
    file(id);
    ++size_;
    return id;
  }

  void file(KeyId id) {
    KeyId& first = bucket(entries_[id].hash);
    entries_[id].next = first;
    first = id;
  }

  void remove(KeyId& link) {
    const KeyId id = link;
    Entry& entry = entries_[id];
    timers_.set(entries_, id, kNever);
    link = entry.next;
    entry.text.assign({});
    entry.timer.due = kFresh;
    entry.next = free_;
    free_ = id;
    --size_;
  }

  typename Room::template Array<Entry> entries_;
  typename Room::Buckets buckets_;
  Timers timers_;
  KeyId used_ = 0;
  KeyId free_ = 0;
  KeyId size_ = 0;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_KEY_TABLE_H
