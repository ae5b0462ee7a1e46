// For each key, the positions of a table's entries that have it, in order. It uses the heap.
#ifndef VIGIL_MONITOR_EVENT_INDEX_H
#define VIGIL_MONITOR_EVENT_INDEX_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace vigil {

/// It holds no keys: the caller gives a hash, and a test of whether an entry has the key.
class EventIndex {
 public:
  /// Places in a list of positions, which spare the next search of it some work.
  struct Bookmarks {
    std::uint32_t live = 0;    ///< All before this are dropped.
    std::uint32_t recent = 0;  ///< Where the last search ended.
  };

  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t size = 0;
    /// The only position; or where in the pool they lie, with room up to a power of two.
    std::uint32_t start = 0;
    Bookmarks bookmarks;
  };

  /// Null if no entry has the key.
  template <class HasKey>
  Bucket* find(std::uint32_t hash, HasKey has_key) {
    if (buckets_.empty()) return nullptr;
    Bucket& bucket = probe(hash, has_key);
    return bucket.size != 0 ? &bucket : nullptr;
  }

  /// False if there is no room.
  template <class HasKey>
  bool add(std::uint32_t hash, HasKey has_key, std::uint32_t position) {
    if (3 * buckets_.size() <= 4 * keys_) grow();
    Bucket& bucket = probe(hash, has_key);
    if (bucket.size == 0) {
      bucket = {hash, 1, position, {}};
      ++keys_;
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

 private:
  template <class HasKey>
  Bucket& probe(std::uint32_t hash, HasKey has_key) {
    const std::size_t mask = buckets_.size() - 1;
    auto slot = static_cast<std::size_t>(std::uint64_t{hash} * buckets_.size() >> 32);
    for (;; slot = (slot + 1) & mask) {
      Bucket& bucket = buckets_[slot];
      if (bucket.size == 0) return bucket;
      if (bucket.hash == hash && has_key(positions(bucket)[bucket.size - 1])) return bucket;
    }
  }

  void grow() {
    const std::vector<Bucket> old =
        std::exchange(buckets_, std::vector<Bucket>(std::max<std::size_t>(8, 2 * buckets_.size())));
    for (const Bucket& bucket : old) {
      if (bucket.size != 0) probe(bucket.hash, [](std::uint32_t) { return false; }) = bucket;
    }
  }

  std::vector<Bucket> buckets_;
  std::vector<std::uint32_t> pool_;
  std::size_t keys_ = 0;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_EVENT_INDEX_H
