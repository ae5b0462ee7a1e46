// A key in two words, which are all that a look-up compares unless the key is long.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "vigil/monitor/hash.h"

namespace vigil::jit {

/// A short key's bytes lie in the words, and the last byte has its size. A long one points to its
/// bytes, which it does not own; its second word has their size and their hash.
struct Key {
  /// What the bytes are. Keys of different kinds differ.
  enum class Kind : std::uint8_t { Text, Integer, Spelled, Parts };

  static constexpr std::size_t kMostInPlace = 15;

  std::uint64_t low;
  std::uint64_t high;

  static Key of(std::int64_t number) {
    return {static_cast<std::uint64_t>(number), mark(Kind::Integer)};
  }

  /// Loads overlap, so that none passes the end and sizes that are alike take one path.
  [[gnu::always_inline]] static Key of(Kind kind, std::string_view bytes) {
    const std::uint64_t size = bytes.size();
    const auto load = [&](auto word, std::size_t at) -> std::uint64_t {
      std::memcpy(&word, bytes.data() + at, sizeof word);
      return word;
    };
    const auto load_at = [&](auto word, std::size_t at) { return load(word, at) << 8 * at; };
    const std::uint64_t last = mark(kind) | size << 56;
    if (size - 4 <= 4) return {load(std::uint32_t{}, 0) | load_at(std::uint32_t{}, size - 4), last};
    if (size > kMostInPlace) {
      const std::uint64_t hash = hash_of(bytes) >> 3;
      return {reinterpret_cast<std::uintptr_t>(bytes.data()),
              kLong | mark(kind) | hash << 32 | size};
    }
    if (size > 8) {
      return {load(std::uint64_t{}, 0), load(std::uint64_t{}, size - 8) >> 8 * (16 - size) | last};
    }
    if (size == 0) return {0, last};
    constexpr std::uint8_t kByte = 0;
    return {load(kByte, 0) | load_at(kByte, size / 2) | load_at(kByte, size - 1), last};
  }

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(high >> 61 & 3); }
  [[nodiscard]] bool is_long() const { return (high & kLong) != 0; }
  [[nodiscard]] std::string_view bytes() const {
    if (is_long()) return {reinterpret_cast<const char*>(low), high & UINT32_MAX};
    return {reinterpret_cast<const char*>(this), high >> 56 & kMostInPlace};
  }

  [[nodiscard]] std::uint64_t hash() const {
    const auto mix = [](std::uint64_t a, std::uint64_t b) {
      const __uint128_t product = __uint128_t{a} * b;
      return static_cast<std::uint64_t>(product ^ product >> 64);
    };
    const std::uint64_t first = is_long() ? 0 : low;
    return mix(mix(first ^ 0x243f6a8885a308d3U, high ^ 0x9e3779b97f4a7c15U), 0xd6e8feb86659fd93U);
  }

  bool operator==(const Key& other) const {
    return high == other.high && (low == other.low || (is_long() && bytes() == other.bytes()));
  }
  /// In some order that does not depend on where they lie.
  [[nodiscard]] bool is_before(const Key& other) const {
    if (high != other.high) return high < other.high;
    return is_long() ? bytes() < other.bytes() : low < other.low;
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  static constexpr std::uint64_t kLong = std::uint64_t{1} << 63;
  static constexpr std::uint64_t mark(Kind kind) { return static_cast<std::uint64_t>(kind) << 61; }
};

/// A row that its key must read.
struct Visit {
  Key key;
  std::uint64_t hash;
  std::uint32_t position;  ///< In the batch.
  std::uint32_t guess;     ///< Some record, or 0. It is the shard's to set.
};

}  // namespace vigil::jit
