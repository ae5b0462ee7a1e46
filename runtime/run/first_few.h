// The violations with the least rows, of those that come in any order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/run/result.h"

namespace vigil::run {

/// Enough of a violation to tell where it belongs.
struct Sighting {
  Origin origin;
  Cause cause;
  std::string_view key;
  bool lacks_value;
  std::int64_t copies;
};

/// Consecutive rows of one key and cause make one entry. It may end with fewer than `most`, if a
/// late row joins two entries after another was dropped.
class FirstFew {
 public:
  explicit FirstFew(std::size_t most) : most_(most) {}
  FirstFew(FirstFew&&) = default;
  FirstFew& operator=(FirstFew&&) = default;

  /// It never grows.
  [[nodiscard]] RowNumber least_dropped() const { return least_dropped_; }
  [[nodiscard]] bool may_take(RowNumber row) const { return row < least_dropped_; }

  /// Requires `may_take`. Calls `describe` for a Finding only if the row starts an entry.
  template <class Describe>
  void offer(const Sighting& seen, Describe describe) {
    const RowNumber row = seen.origin.row;
    // Where every row violates, this is all that happens.
    if (latest_ != nullptr && is_alike(*latest_, seen) && latest_->last->row + 1 == row) {
      ++latest_->count;
      latest_->last = seen.origin;
      return;
    }
    auto next = entries_.upper_bound(row);
    Finding* entry = next == entries_.begin() ? nullptr : &std::prev(next)->second;
    // A monitor that only looks for the first may blame a row twice.
    if (entry != nullptr && row <= (entry->last ? entry->last->row : entry->at.row)) return;

    if (entry != nullptr && is_alike(*entry, seen) && entry->last->row + 1 == row) {
      ++entry->count;
      entry->last = seen.origin;
    } else if (next == entries_.end() && entries_.size() == most_) {
      least_dropped_ = row;
      return;
    } else {
      entry = &entries_.emplace_hint(next, row, describe())->second;
    }
    if (next != entries_.end() && next->first == row + 1 && is_alike(next->second, seen)) {
      entry->count += next->second.count;
      entry->last = next->second.last;
      entries_.erase(next);
    }
    if (entries_.size() > most_) least_dropped_ = entries_.extract(--entries_.end()).key();
    latest_ = &entries_.rbegin()->second;
  }

  [[nodiscard]] std::vector<Finding> release() && {
    std::vector<Finding> findings;
    findings.reserve(entries_.size());
    for (auto& entry : entries_) findings.push_back(std::move(entry.second));
    return findings;
  }

 private:
  friend class Archive;

  static bool is_alike(const Finding& entry, const Sighting& seen) {
    return entry.last && seen.copies == 1 && entry.cause == seen.cause &&
           entry.lacks_value == seen.lacks_value && entry.key == seen.key;
  }

  std::size_t most_;
  RowNumber least_dropped_ = kNoRow;
  std::map<RowNumber, Finding> entries_;
  Finding* latest_ = nullptr;  ///< The last of the entries.
};

}  // namespace vigil::run
