// `since` and `until` on masks of rows, as far as those rows themselves hold a witness.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vigil/monitor/types.h"

namespace vigil::jit {

// These two are for `rows` rows, from 1 to 64. `spacing` is as Frame has it.

/// As step::Expr::Op::Reach.
std::int64_t reach_in_word(const Ticks* times, std::int64_t rows, Ticks spacing, Ticks time);

/// As step::Expr::Op::Since. `begins` has no bit beyond the rows.
std::uint64_t since_in_word(const Ticks* times, std::int64_t rows, Ticks spacing,
                            std::uint64_t lasts, std::uint64_t begins, Ticks lower, Ticks upper,
                            std::int64_t strict);

/// A bit for each row of a batch, the first the lowest.
using Bits = std::vector<std::uint64_t>;

/// Sets the bits from `begin` to before `end`.
void set_bits(Bits& bits, std::size_t begin, std::size_t end);
/// One past the last bit before `end` that is `value`, or 0 if there is none.
std::size_t end_of_last(const Bits& bits, bool value, std::size_t end);

/// `lasts until[ages] comes`, over the rows whose times are given. Other bits are ignored.
struct Until {
  const Bits& lasts;
  const Bits& comes;
  TickRange ages;
  bool strict;

  /// Makes `truth` the rows that have a witness. `spacing` is as spacing_of gives it, or 0.
  void find(std::span<const Ticks> times, Ticks spacing, Bits& truth, Bits& scratch) const;
  /// The first row that a later one could still make true. All before it are decided.
  [[nodiscard]] std::size_t first_open(std::span<const Ticks> times) const;
};

}  // namespace vigil::jit
