// The timers of all keys. To set or cancel one takes constant time and no memory.
//
// Most deadlines lie one of a few fixed times ahead. Those of each such time are set in the order
// in which they come due, and wait in a linked line. The rest go into a radix heap (Ahuja,
// Mehlhorn, Orlin and Tarjan, 1990): time never goes back, so a timer is filed by the highest bit
// in which its time differs from some time that has passed, and moves to a lower list at most 64
// times.
#ifndef VIGIL_MONITOR_TIMERS_H
#define VIGIL_MONITOR_TIMERS_H

#include <cstdint>

#include "types.h"

namespace vigil {

/// From 1; 0 is no key.
using KeyId = std::uint32_t;

struct Timer {
  Ticks due = kNever;
  KeyId before = 0;
  KeyId after = 0;
};

/// `entries[id].timer` is a key's Timer.
class Timers {
 public:
  /// `due` is later than any `now` so far, or kNever to cancel.
  template <class Entries>
  void set(Entries& entries, KeyId id, Ticks due) {
    Timer& timer = entries[id].timer;
    if (timer.due == due) return;
    if (timer.due != kNever) unlink(entries, id);
    timer.due = due;
    if (due == kNever) return;
    if (Line* const line = line_for(entries, due)) {
      timer.before = line->last;
      timer.after = 0;
      (line->last != 0 ? entries[line->last].timer.after : line->first) = id;
      line->last = id;
    } else {
      link(entries, id);
      if (due < none_filed_before_) none_filed_before_ = due;
    }
    if (due < none_before_) none_before_ = due;
  }

  [[nodiscard]] bool may_be_due(Ticks now) const { return now >= none_before_; }

  /// The key of the earliest timer, if that is due by `now`; else 0. The caller must cancel it.
  template <class Entries>
  KeyId first_due(Entries& entries, Ticks now) {
    Ticks next_in_line = kNever;
    KeyId first_in_line = 0;
    for (const Line& line : lines_) {
      if (line.first == 0 || entries[line.first].timer.due >= next_in_line) continue;
      first_in_line = line.first;
      next_in_line = entries[line.first].timer.due;
    }
    KeyId id = earliest_filed(entries, next_in_line < now ? next_in_line : now);
    if (id == 0 && next_in_line <= now) id = first_in_line;
    none_before_ = next_in_line < none_filed_before_ ? next_in_line : none_filed_before_;
    return id;
  }

 private:
  static constexpr unsigned kLists = 65;

  struct Line {
    KeyId first = 0;
    KeyId last = 0;
  };

  /// The first that it can join at the end, so that later lines take the shorter times; or null.
  template <class Entries>
  Line* line_for(Entries& entries, Ticks due) {
    for (Line& line : lines_) {
      if (line.last == 0 || entries[line.last].timer.due <= due) return &line;
    }
    return nullptr;
  }

  template <class Entries>
  KeyId earliest_filed(Entries& entries, Ticks now) {
    while (now >= none_filed_before_ && lists_[0] == 0) {
      unsigned list = 1;
      while (list < kLists && lists_[list] == 0) ++list;
      none_filed_before_ = list < kLists ? start_of(list) : kNever;
      if (list == kLists) return 0;
      if (now >= none_filed_before_) spread(entries, list, now);
    }
    return now >= none_filed_before_ ? lists_[0] : 0;
  }

  [[nodiscard]] unsigned list_of(Ticks due) const {
    const auto differs = static_cast<std::uint64_t>(due ^ base_);
    return differs == 0 ? 0 : 64 - static_cast<unsigned>(__builtin_clzll(differs));
  }

  /// The least time that the list could hold. With the sign bit, a set bit is the lesser.
  [[nodiscard]] Ticks start_of(unsigned list) const {
    const std::uint64_t bit = std::uint64_t{1} << (list - 1);
    return static_cast<Ticks>((static_cast<std::uint64_t>(base_) ^ bit) & ~(bit - 1));
  }

  template <class Entries>
  void link(Entries& entries, KeyId id) {
    Timer& timer = entries[id].timer;
    KeyId& first = lists_[list_of(timer.due)];
    timer.before = 0;
    timer.after = first;
    if (first != 0) entries[first].timer.before = id;
    first = id;
  }

  template <class Entries>
  void unlink(Entries& entries, KeyId id) {
    const Timer& timer = entries[id].timer;
    KeyId* from = timer.before != 0 ? &entries[timer.before].timer.after : nullptr;
    if (timer.before == 0 || timer.after == 0) {
      for (Line& line : lines_) {
        if (line.first == id) from = &line.first;
        if (line.last == id) line.last = timer.before;
      }
    }
    (from != nullptr ? *from : lists_[list_of(timer.due)]) = timer.after;
    if (timer.after != 0) entries[timer.after].timer.before = timer.before;
  }

  /// Moves the base up into the lowest list that has timers, and files those anew.
  template <class Entries>
  void spread(Entries& entries, unsigned list, Ticks now) {
    KeyId id = lists_[list];
    lists_[list] = 0;
    none_filed_before_ = kNever;
    for (KeyId each = id; each != 0; each = entries[each].timer.after) {
      if (entries[each].timer.due < none_filed_before_)
        none_filed_before_ = entries[each].timer.due;
    }
    base_ = none_filed_before_ < now ? none_filed_before_ : now;
    while (id != 0) {
      const KeyId next = entries[id].timer.after;
      link(entries, id);
      id = next;
    }
  }

  Ticks base_ = INT64_MIN;  ///< No filed timer is earlier.
  Ticks none_filed_before_ = kNever;
  Ticks none_before_ = kNever;
  Line lines_[4];
  KeyId lists_[kLists]{};
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_TIMERS_H
