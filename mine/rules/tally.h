// Counts, over some rows of the sample, which conclusions fail in each bin of each variable.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "vigil/mine_rules/sample.h"

namespace vigil::mine::rules {

/// A set of conclusions, of which so many are searched at a time.
using Mask = __uint128_t;
inline constexpr std::size_t kMaskBits = 128;

template <class Visit>
void for_each_bit(Mask mask, Visit visit) {
  for (std::size_t base = 0; mask != 0; mask >>= 64, base += 64) {
    for (auto word = static_cast<std::uint64_t>(mask); word != 0; word &= word - 1) {
      visit(base + std::countr_zero(word));
    }
  }
}

class Tally {
 public:
  Tally(const Sample& sample, std::span<const Item> conclusions, double confidence);

  void count(std::span<const RowNumber> sampled);

  std::vector<std::size_t> first_cell;  ///< For each variable, the cell of its bin 0.
  std::vector<std::uint32_t> rows;      ///< For each cell.
  std::vector<Mask> failed;  ///< For each cell, what falls short of the confidence there.
  std::array<std::size_t, kMaskBits> misses{};  ///< For each conclusion, over all the rows.

 private:
  /// A byte for each conclusion, so that one addition counts eight.
  using Counters = std::array<std::uint64_t, kMaskBits / 8>;

  [[nodiscard]] Counters counters_of(Mask mask) const;
  void count_misses(std::span<const RowNumber> sampled);
  void count_exactly(std::span<const RowNumber> sampled);
  void count_with_exceptions(std::span<const RowNumber> sampled);

  const Sample& sample_;
  double confidence_;
  std::vector<Mask> missed_;  ///< By each row.
  std::vector<Counters> counters_;
  std::array<std::uint64_t, 256> spread_{};
};

}  // namespace vigil::mine::rules
