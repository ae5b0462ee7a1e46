// Tells short texts apart without branching on their length.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {

struct Digest {
  /// Up to this length, texts with equal digests are equal.
  static constexpr std::size_t kLongestExact = 16;
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;

  std::size_t size = 0;
  std::uint64_t head = 0;  ///< The first and the last eight bytes.
  std::uint64_t tail = 0;

  Digest() = default;
  /// `text` must be padded (see Note: Padding).
  explicit Digest(std::string_view text) : size(text.size()) {
    if (size == 0) return;
    const std::size_t part = std::min<std::size_t>(size, 8);
    head = load_word(&text.front()) << (64 - 8 * part);
    tail = load_word(text.data() + size - part) << (64 - 8 * part);
  }

  bool operator==(const Digest&) const = default;

  [[nodiscard]] std::size_t hash(std::uint64_t seed = 0) const {
    const std::uint64_t mixed = head + 2 * tail + seed;
    return ((mixed ^ mixed >> 32) * kGoldenRatio) >> 40;
  }
};

}  // namespace vigil::trace
