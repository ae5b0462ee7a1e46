// A hash table from keys to records, which all have one size.
//
// A bucket has six places, and a byte of each key's hash, so that one word tells which record to
// fetch, or that there is none. A key whose bucket is full goes on to the next, and each bucket
// counts the keys that have passed it. So a key that goes leaves no trace (as in Folly's F14).
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/jit/keys/key.h"
#include "vigil/jit/keys/pages.h"
#include "vigil/monitor/timers.h"

namespace vigil::jit {

class Records {
 public:
  /// A record has so many bytes after its key, which must be a multiple of 16.
  explicit Records(std::size_t bytes);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  ~Records();

  [[nodiscard]] std::size_t size() const { return size_; }
  /// How many records `each` looks at.
  [[nodiscard]] std::size_t extent() const { return used_; }
  [[nodiscard]] std::size_t heap_bytes() const;

  /// Records move when a key is added.
  [[nodiscard]] Key& key(KeyId id) const {
    return *reinterpret_cast<Key*>(records_.data() + id * stride_);
  }
  [[nodiscard]] char* data(KeyId id) const { return reinterpret_cast<char*>(&key(id) + 1); }

  /// 0 if it has no record.
  [[nodiscard, gnu::always_inline]] KeyId find(const Key& wanted, std::uint64_t hash) const {
    const Bucket& bucket = home(hash);
    if (const std::uint64_t matches = bucket.matches(hash)) {
      const KeyId id = bucket.ids[first_of(matches)];
      if (key(id) == wanted) [[likely]]
        return id;
    } else if (bucket.tags < kPassed) [[likely]] {
      return 0;
    }
    return search(wanted, hash);
  }

  /// The record that most likely has a key with this hash, or 0. It reads none, and has no branch.
  [[nodiscard]] KeyId guess(std::uint64_t hash) const {
    const Bucket& bucket = home(hash);
    const std::uint64_t matches = bucket.matches(hash);
    return bucket.ids[first_of(matches | kPassed >> 1)] & -static_cast<KeyId>(matches != 0);
  }
  void prefetch_bucket(std::uint64_t hash) const { __builtin_prefetch(&home(hash)); }
  void prefetch_record(KeyId id) const {
    __builtin_prefetch(&key(id));
    __builtin_prefetch(reinterpret_cast<const char*>(&key(id)) + stride_ - 1);
  }

  /// For a record that has been fetched, and most likely has a long key.
  void prefetch_bytes(KeyId id) const {
    __builtin_prefetch(reinterpret_cast<const char*>(key(id).low));
  }

  /// The record that the next key will get. It may be written before that is known.
  [[nodiscard]] KeyId spare() const { return spare_; }

  /// Gives the spare record to a key that has none. A long key's bytes are copied.
  [[gnu::always_inline]] void add(const Key& added, std::uint64_t hash) {
    const KeyId id = spare_;
    const Key own = added.is_long() ? copy_of(added) : added;
    spare_ = static_cast<KeyId>(key(id).low);
    key(id) = own;
    file(id, hash);
    if (++size_ > most_ || spare_ == 0) [[unlikely]]
      make_room();
  }

  [[gnu::always_inline]] void remove(KeyId id, std::uint64_t hash) {
    Bucket& bucket = home(hash);
    const std::uint64_t matches = bucket.matches(hash);
    if (matches != 0 && bucket.ids[first_of(matches)] == id) [[likely]] {
      bucket.vacate(matches);
    } else {
      unfile(id, hash);
    }
    Key& gone = key(id);
    if (gone.is_long()) delete[] gone.bytes().data();
    gone = {spare_, kUnused};
    spare_ = id;
    --size_;
  }

  template <class Act>
  void each(Act act) const {
    for (KeyId id = 1; id <= used_; ++id) {
      if (key(id).high != kUnused) act(id);
    }
  }

 private:
  static constexpr std::uint64_t kOnes = 0x0101'0101'0101;
  static constexpr std::uint64_t kPassed = std::uint64_t{1} << 48;
  /// The second word of no key. The first then names the next record that is not in use, or is 0.
  static constexpr std::uint64_t kUnused = std::uint64_t{0x10} << 56;

  struct Bucket {
    /// For each place a byte, whose top bit says that it is taken; then how many keys have passed.
    std::uint64_t tags;
    KeyId ids[6];

    static std::uint64_t tag_of(std::uint64_t hash) { return hash >> 56 | 0x80; }
    /// The top bit of each byte that is the hash's tag. Above the first, others may be set.
    [[nodiscard]] std::uint64_t matches(std::uint64_t hash) const {
      const std::uint64_t differs = tags ^ tag_of(hash) * kOnes;
      return (differs - kOnes) & ~differs & kOnes << 7;
    }
    [[nodiscard]] std::uint64_t vacancies() const { return ~tags & kOnes << 7; }
    /// The first of the places.
    void vacate(std::uint64_t places) { tags &= ~(((places & -places) >> 7) * 0xFF); }
  };

  static unsigned first_of(std::uint64_t places) {
    return static_cast<unsigned>(__builtin_ctzll(places)) / 8;
  }

  [[nodiscard]] Bucket* buckets() const { return reinterpret_cast<Bucket*>(buckets_.data()); }
  [[nodiscard]] Bucket& home(std::uint64_t hash) const {
    return *reinterpret_cast<Bucket*>(buckets_.data() + (hash & mask_));
  }
  [[nodiscard]] Bucket* after(Bucket* bucket) const {
    return bucket + 1 == buckets() + count_ ? buckets() : bucket + 1;
  }

  void file(KeyId id, std::uint64_t hash) {
    Bucket* bucket = &home(hash);
    if (bucket->vacancies() == 0) [[unlikely]]
      bucket = pass(bucket);
    const std::uint64_t vacancies = bucket->vacancies();
    bucket->ids[first_of(vacancies)] = id;
    bucket->tags |= ((vacancies & -vacancies) >> 7) * Bucket::tag_of(hash);
  }

  static Key copy_of(const Key& key);
  [[nodiscard]] KeyId search(const Key& wanted, std::uint64_t hash) const;
  /// Returns the first bucket from there on that is not full.
  Bucket* pass(Bucket* bucket);
  void unfile(KeyId id, std::uint64_t hash);
  void make_room();
  void refile();

  std::size_t stride_;
  Pages records_;
  Pages buckets_;
  std::uint64_t count_ = 0;  ///< Of buckets.
  std::uint64_t mask_ = 0;   ///< The bits of a hash that are the offset of its bucket.
  std::size_t size_ = 0;
  std::size_t most_ = 0;  ///< The keys that the buckets are meant for.
  KeyId used_ = 0;
  KeyId spare_ = 0;
};

}  // namespace vigil::jit
