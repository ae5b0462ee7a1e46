// For each key, the positions of a table's entries that have it, in order. It uses the heap.
#ifndef VIGIL_MONITOR_EVENT_INDEX_H
#define VIGIL_MONITOR_EVENT_INDEX_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hash.h"

namespace vigil {

/// Its keys are as IndexKey writes them. It has its own copies, end to end, since to compare with
/// an entry's cells would miss the cache several times over.
class EventIndex {
 public:
  /// Places in a list of positions, which spare the next search of it some work.
  struct Bookmarks {
    std::uint32_t live = 0;    ///< All before this are dropped.
    std::uint32_t recent = 0;  ///< Where the last search ended.
  };

  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t key = 0;  ///< Where its bytes start.
    std::uint32_t size = 0;
    /// The only position; or where in the pool they lie, with room up to a power of two.
    std::uint32_t start = 0;
    Bookmarks bookmarks;
  };

  /// Null if no entry has the key.
  Bucket* find(std::string_view key) {
    if (buckets_.empty()) return nullptr;
    Bucket& bucket = probe(hash_of(key), key);
    return bucket.size != 0 ? &bucket : nullptr;
  }

  /// False if there is no room.
  bool add(std::string_view key, std::uint32_t position) {
    if (3 * buckets_.size() <= 4 * key_count_) grow();
    const std::uint32_t hash = hash_of(key);
    Bucket& bucket = probe(hash, key);
    if (bucket.size == 0) {
      if (keys_.size() > UINT32_MAX) return false;
      bucket = {hash, static_cast<std::uint32_t>(keys_.size()), 1, position, {}};
      keys_.append(key);
      ++key_count_;
      return true;
    }
    if ((bucket.size & (bucket.size - 1)) == 0) {
      const std::size_t start = pool_.size();
      if (start + 2 * std::size_t{bucket.size} > UINT32_MAX) return false;
      pool_.resize(start + 2 * std::size_t{bucket.size});
      std::copy_n(positions(bucket), bucket.size, &pool_[start]);
      bucket.start = static_cast<std::uint32_t>(start);
    }
    pool_[bucket.start + bucket.size++] = position;
    return true;
  }

  /// Valid until the next `add`.
  [[nodiscard]] const std::uint32_t* positions(const Bucket& bucket) const {
    return bucket.size == 1 ? &bucket.start : &pool_[bucket.start];
  }

  [[nodiscard]] std::size_t heap_bytes() const {
    return buckets_.capacity() * sizeof(Bucket) + pool_.capacity() * sizeof(std::uint32_t) +
           keys_.capacity();
  }

 private:
  /// An empty key finds a free bucket.
  Bucket& probe(std::uint32_t hash, std::string_view key) {
    const std::size_t mask = buckets_.size() - 1;
    auto slot = static_cast<std::size_t>(std::uint64_t{hash} * buckets_.size() >> 32);
    for (;; slot = (slot + 1) & mask) {
      Bucket& bucket = buckets_[slot];
      if (bucket.size == 0) return bucket;
      if (bucket.hash != hash || key.empty() || bucket.key + key.size() > keys_.size()) continue;
      if (std::string_view(&keys_[bucket.key], key.size()) == key) return bucket;
    }
  }

  void grow() {
    const std::vector<Bucket> old =
        std::exchange(buckets_, std::vector<Bucket>(std::max<std::size_t>(8, 2 * buckets_.size())));
    for (const Bucket& bucket : old) {
      if (bucket.size != 0) probe(bucket.hash, {}) = bucket;
    }
  }

  std::vector<Bucket> buckets_;
  std::vector<std::uint32_t> pool_;
  std::string keys_;
  std::size_t key_count_ = 0;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_EVENT_INDEX_H
