// The events that a claim must look at again, in the order of their rows. It uses the heap.
#ifndef VIGIL_MONITOR_EVENT_TABLE_H
#define VIGIL_MONITOR_EVENT_TABLE_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "event_index.h"
#include "index_key.h"
#include "types.h"
#include "value_store.h"
#include "violation.h"

namespace vigil {

/// The rows from `from` to just before `to` whose times lie in `[earliest, latest]`.
struct Segment {
  RowNumber from = 0;
  RowNumber to = kNoRow;
  Ticks earliest = INT64_MIN;
  Ticks latest = kNever;
};

/// An entry is named by its position, which holds until the next `append`.
class EventTable {
 public:
  /// Each index is by equality on some columns. An entry that lacks one of them is not in it.
  using Indices = std::vector<std::vector<std::size_t>>;
  enum class Order : std::uint8_t { Forwards, Backwards };

  struct Stamp {
    RowNumber row;
    Ticks time;
  };

  /// Visits some entries. They may be dropped meanwhile.
  class Cursor {
   public:
    /// Moves to the first entry, and then to the next. False if there is none.
    bool next() {
      while (next_ != end_) {
        position_ = list_ != nullptr ? list_[next_] : next_;
        next_ += stride_;
        if (may_leave_ && is_beyond(table_->stamp(position_))) return false;
        if (!table_->is_dropped(position_)) return true;
      }
      return false;
    }
    [[nodiscard]] std::int64_t position() const { return position_; }

   private:
    friend class EventTable;

    [[nodiscard]] bool is_beyond(Stamp stamp) const {
      return stride_ > 0 ? is_past(stamp, segment_) : is_short_of(stamp, segment_);
    }

    std::int64_t position_ = 0;
    const EventTable* table_ = nullptr;
    const std::uint32_t* list_ = nullptr;  ///< Null if it is of all positions.
    std::int64_t next_ = 0;
    std::int64_t end_ = 0;
    std::int64_t stride_ = 1;
    Segment segment_;
    bool may_leave_ = false;  ///< Whether any entry lies beyond the segment.
  };

  explicit EventTable(std::size_t width, Indices indices = {})
      : width_(width), keys_(std::move(indices)), indices_(keys_.size()) {}
  EventTable(const EventTable& other) : EventTable(other.width_, other.keys_) {
    other.each([&](Stamp stamp, const Value* cells) { add(stamp, cells); });
  }
  EventTable(EventTable&&) noexcept = default;
  EventTable& operator=(const EventTable& other) { return *this = EventTable(other); }
  EventTable& operator=(EventTable&&) noexcept = default;
  ~EventTable() = default;

  /// Requires an empty table.
  EventTable&& indexed_by(std::initializer_list<std::size_t> columns) && {
    keys_.emplace_back(columns);
    indices_.emplace_back();
    return std::move(*this);
  }

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const Stamp* stamps() const { return stamps_.data(); }
  [[nodiscard]] const Value* cells() const { return cells_.data(); }
  [[nodiscard]] RowNumber row(std::int64_t position) const { return stamp(position).row; }
  [[nodiscard]] Ticks time(std::int64_t position) const { return stamp(position).time; }
  [[nodiscard]] Value cell(std::int64_t position, std::size_t column) const {
    return cells_[static_cast<std::size_t>(position) * width_ + column];
  }

  /// Copies the cells. False if the table is full, at a billion entries or 4 GB of keys, and of no
  /// more use. Entries before the time `needed_from` may be forgotten.
  bool append(Stamp stamp, const Value* cells, Ticks needed_from = INT64_MIN) {
    if (stamps_.size() >= sweep_at_) sweep(needed_from);
    return add(stamp, cells);
  }
  bool append(Stamp stamp, std::initializer_list<Value> cells, Ticks needed_from = INT64_MIN) {
    return append(stamp, cells.begin(), needed_from);
  }

  void drop(std::int64_t position) {
    if (is_dropped_.size() < stamps_.size()) is_dropped_.resize(stamps_.capacity());
    is_dropped_[static_cast<std::size_t>(position)] = 1;
    ++dropped_;
  }

  void clear() { *this = EventTable(width_, keys_); }

  /// The entries in a segment.
  Cursor scan(const Segment& segment = {}, Order order = Order::Forwards) {
    return start(nullptr, static_cast<std::int64_t>(stamps_.size()), bookmarks_, segment, order);
  }

  /// Those of them whose columns in the index equal `key`, as by `==`.
  Cursor find(std::size_t index, const Value* key, const Segment& segment = {},
              Order order = Order::Forwards) {
    if (!spell(index, [&](std::size_t i) { return key[i]; })) return {};
    EventIndex::Bucket* bucket = indices_[index].find(key_.bytes());
    if (bucket == nullptr) return {};
    return start(indices_[index].positions(*bucket), bucket->size, bucket->bookmarks, segment,
                 order);
  }
  Cursor find(std::size_t index, std::initializer_list<Value> key, const Segment& segment = {},
              Order order = Order::Forwards) {
    return find(index, key.begin(), segment, order);
  }

  /// Calls `visit(stamp, cells)` for each entry that is not dropped.
  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t i = 0; i < stamps_.size(); ++i) {
      if (!is_dropped(static_cast<std::int64_t>(i))) visit(stamps_[i], cells() + i * width_);
    }
  }

  /// Without the texts and lists that its cells point to.
  [[nodiscard]] std::size_t heap_bytes() const {
    std::size_t bytes = stamps_.capacity() * sizeof(Stamp) + cells_.capacity() * sizeof(Value) +
                        is_dropped_.capacity();
    for (const EventIndex& index : indices_) bytes += index.heap_bytes();
    return bytes;
  }

 private:
  static constexpr std::size_t kLeastSwept = 64;

  static bool is_short_of(Stamp stamp, const Segment& segment) {
    return stamp.row < segment.from || stamp.time < segment.earliest;
  }
  static bool is_past(Stamp stamp, const Segment& segment) {
    return stamp.row >= segment.to || stamp.time > segment.latest;
  }

  [[nodiscard]] Stamp stamp(std::int64_t position) const {
    return stamps_[static_cast<std::size_t>(position)];
  }
  [[nodiscard]] bool is_dropped(std::int64_t position) const {
    const auto i = static_cast<std::size_t>(position);
    return i < is_dropped_.size() && is_dropped_[i] != 0;
  }

  /// Sets `key_`. False if a part is missing.
  template <class Part>
  bool spell(std::size_t index, Part part) {
    key_.clear();
    for (std::size_t i = 0; i < keys_[index].size(); ++i) {
      if (part(i).is_missing()) return false;
      key_.add(part(i));
    }
    return true;
  }

  bool add(Stamp stamp, const Value* cells) {
    if (stamps_.size() == UINT32_MAX) return false;
    const auto position = static_cast<std::uint32_t>(stamps_.size());
    stamps_.push_back(stamp);
    for (std::size_t i = 0; i < width_; ++i) cells_.push_back(store_.copy(cells[i]));
    for (std::size_t index = 0; index < keys_.size(); ++index) {
      if (!spell(index, [&](std::size_t i) { return cells[keys_[index][i]]; })) continue;
      if (!indices_[index].add(key_.bytes(), position)) return false;
    }
    return true;
  }

  /// Starts afresh with the entries that matter, if they are few. The appends since the last sweep
  /// pay for it.
  void sweep(Ticks needed_from) {
    const std::size_t half = stamps_.size() / 2;
    if (dropped_ > half || stamps_[half].time < needed_from) {
      EventTable rest(width_, keys_);
      each([&](Stamp stamp, const Value* cells) {
        if (stamp.time >= needed_from) rest.add(stamp, cells);
      });
      *this = std::move(rest);
      sweep_at_ = std::max(4 * stamps_.size(), kLeastSwept);
    } else {
      sweep_at_ = 2 * stamps_.size();
    }
  }

  Cursor start(const std::uint32_t* list, std::int64_t size, EventIndex::Bookmarks& bookmarks,
               const Segment& segment, Order order) {
    const auto position = [&](std::int64_t i) { return list != nullptr ? list[i] : i; };
    const bool forwards = order == Order::Forwards;
    const auto is_before = [&](std::int64_t i) {
      const Stamp here = stamp(position(i));
      return forwards ? is_short_of(here, segment) : !is_past(here, segment);
    };
    if (size == 0) return {};
    // An end of the segment that cuts nothing off spares a look at the entries, which are far
    // apart.
    const bool cuts_start = is_short_of(stamps_.front(), segment);
    const bool cuts_end = is_past(stamps_.back(), segment);
    std::int64_t first = size;
    if (forwards && !cuts_start) {
      while (dropped_ > 0 && bookmarks.live < size && is_dropped(position(bookmarks.live)))
        ++bookmarks.live;
      first = bookmarks.live;
    } else if (forwards || cuts_end) {
      first = gallop(size, bookmarks.recent, is_before);
      bookmarks.recent = static_cast<std::uint32_t>(first);
    }
    Cursor cursor;
    cursor.table_ = this;
    cursor.list_ = list;
    cursor.next_ = forwards ? first : first - 1;
    cursor.end_ = forwards ? size : -1;
    cursor.stride_ = forwards ? 1 : -1;
    cursor.segment_ = segment;
    cursor.may_leave_ = forwards ? cuts_end : cuts_start;
    return cursor;
  }

  /// The first of `[0, size]` that is not before, in time that follows its distance from `near`.
  template <class IsBefore>
  static std::int64_t gallop(std::int64_t size, std::int64_t near, IsBefore is_before) {
    std::int64_t low = near - 1;
    std::int64_t high = near;
    for (std::int64_t stride = 1; high < size && is_before(high); stride *= 2) {
      low = std::exchange(high, std::min(high + stride, size));
    }
    if (high == near) {
      for (std::int64_t stride = 1; low >= 0 && !is_before(low); stride *= 2) {
        high = std::exchange(low, std::max<std::int64_t>(low - stride, -1));
      }
    }
    while (high - low > 1) {
      const std::int64_t middle = low + (high - low) / 2;
      (is_before(middle) ? low : high) = middle;
    }
    return high;
  }

  std::size_t width_ = 0;
  Indices keys_;
  std::vector<EventIndex> indices_;
  std::vector<Stamp> stamps_;
  std::vector<Value> cells_;
  ValueStore store_;
  IndexKey key_;
  std::vector<std::uint8_t> is_dropped_;  ///< It may be shorter than the table.
  std::size_t dropped_ = 0;
  std::size_t sweep_at_ = kLeastSwept;
  EventIndex::Bookmarks bookmarks_;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_EVENT_TABLE_H
