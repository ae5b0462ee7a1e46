#include "vigil/jit/keys/records.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

namespace vigil::jit {
namespace {

/// A count that has got so far stays there.
constexpr std::uint64_t kMostPassed = std::uint64_t{0xFFFF} << 48;

}  // namespace

Records::Records(std::size_t bytes) : stride_(sizeof(Key) + bytes) {
  refile();
  make_room();
  key(0) = {0, kUnused};
}

Records::~Records() {
  each([&](KeyId id) {
    if (key(id).is_long()) delete[] key(id).bytes().data();
  });
}

std::size_t Records::heap_bytes() const {
  std::size_t bytes = (used_ + 1) * stride_ + buckets_.size();
  each([&](KeyId id) { bytes += key(id).is_long() ? key(id).bytes().size() : 0; });
  return bytes;
}

Key Records::copy_of(const Key& key) {
  const std::string_view bytes = key.bytes();
  char* const own = new char[bytes.size()];
  bytes.copy(own, bytes.size());
  return {reinterpret_cast<std::uintptr_t>(own), key.high};
}

KeyId Records::search(const Key& wanted, std::uint64_t hash) const {
  Bucket* bucket = &home(hash);
  for (std::uint64_t left = count_; left > 0; --left, bucket = after(bucket)) {
    std::uint64_t matches = bucket->matches(hash) & ~bucket->vacancies();
    for (; matches != 0; matches &= matches - 1) {
      const KeyId id = bucket->ids[first_of(matches)];
      if (key(id) == wanted) return id;
    }
    if (bucket->tags < kPassed) break;
  }
  return 0;
}

Records::Bucket* Records::pass(Bucket* bucket) {
  for (; bucket->vacancies() == 0; bucket = after(bucket)) {
    if (bucket->tags < kMostPassed) bucket->tags += kPassed;
  }
  return bucket;
}

void Records::unfile(KeyId id, std::uint64_t hash) {
  for (Bucket* bucket = &home(hash);; bucket = after(bucket)) {
    std::uint64_t matches = bucket->matches(hash) & ~bucket->vacancies();
    for (; matches != 0; matches &= matches - 1) {
      if (bucket->ids[first_of(matches)] == id) return bucket->vacate(matches);
    }
    if (bucket->tags < kMostPassed) bucket->tags -= kPassed;
  }
}

void Records::make_room() {
  if (size_ > most_) refile();
  if (spare_ != 0) return;
  if (used_ == UINT32_MAX - 1) throw std::bad_alloc();
  const std::size_t needed = (std::size_t{used_} + 2) * stride_;
  if (needed > records_.size()) records_.grow_to(std::bit_ceil(needed));
  spare_ = ++used_;
  key(spare_) = {0, kUnused};
}

void Records::refile() {
  count_ = std::max<std::uint64_t>(2 * count_, 2);
  mask_ = (count_ - 1) * sizeof(Bucket);
  // A small table can afford fewer full buckets.
  most_ = count_ * 5 / (count_ < 1 << 16 ? 4 : 2);
  buckets_ = {};
  buckets_.grow_to(count_ * sizeof(Bucket));

  // Each key waits here while its bucket is fetched.
  std::array<std::pair<KeyId, std::uint64_t>, 16> waiting{};
  std::size_t turn = 0;
  const auto replace = [&](KeyId id, std::uint64_t hash) {
    const auto oldest = std::exchange(waiting[turn++ % waiting.size()], {id, hash});
    if (oldest.first != 0) file(oldest.first, oldest.second);
  };
  each([&](KeyId id) {
    const std::uint64_t hash = key(id).hash();
    prefetch_bucket(hash);
    replace(id, hash);
  });
  for (std::size_t i = 0; i < waiting.size(); ++i) replace(0, 0);
}

}  // namespace vigil::jit
