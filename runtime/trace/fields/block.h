// Up to 64 cells of one column, side by side so that vectors can load them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vigil/trace/fields/digits.h"
#include "vigil/trace/fields/sources.h"

namespace vigil::trace {

/// As many rows as a mask has bits.
inline constexpr std::size_t kBlockRows = 64;

/// Requires a count from 1 to kBlockRows.
constexpr std::uint64_t first_bits(std::size_t count) { return UINT64_MAX >> (kBlockRows - count); }

/// What lies past a cell's size, or past the last cell, is read and means nothing.
struct Block {
  static constexpr std::size_t kShort = 8;
  static constexpr std::size_t kLong = 16;

  alignas(64) std::array<std::uint64_t, kBlockRows> heads{};  ///< The first eight bytes of each.
  alignas(64) std::array<std::uint64_t, kBlockRows> tails{};  ///< The next eight, if `is_long`.
  alignas(64) std::array<std::uint32_t, kBlockRows> sizes{};
  std::size_t count = 0;
  bool is_long = false;

  template <class Source>
  void gather(Source cells, std::size_t rows, bool wants_tails) {
    count = rows;
    is_long = wants_tails;
    if (is_long) return copy<true>(cells);
    copy<false>(cells);
  }

 private:
  /// Not inlined, so that its loop has the registers to itself.
  template <bool Long, class Source>
  [[gnu::noinline]] void copy(Source cells) {
    const std::size_t rows = count;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < rows; ++i) {
      const Cell cell = cells[i];
      heads[i] = load_word(cell.chars);
      if constexpr (Long) tails[i] = load_word(cell.chars + kShort);
      sizes[i] = cell.size;
    }
  }
};

}  // namespace vigil::trace
