// Time bounds: which values are outliers, how a margin moves a bound, and how a rule writes it.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/mine_rule/options.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine::temporal {

/// The greatest value that is no outlier, where at most `allowed` may be. An outlier lies beyond
/// the rest by more than twice their spread. Requires more values than `allowed`; reorders them.
Ticks greatest_usual(std::vector<Ticks>& values, std::size_t allowed);
/// The least, likewise; a value under half of the rest is an outlier too.
Ticks least_usual(std::vector<Ticks>& values, std::size_t allowed);

/// A table's clock, and the margin that is asked for.
class Scale {
 public:
  /// Throws std::invalid_argument if the margin has a unit and the clock has none.
  Scale(const Table& table, const Options& options);

  /// Every time in the table is a multiple of it.
  [[nodiscard]] Ticks grain() const { return grain_; }
  /// With the margin, rounded outward to the grain.
  [[nodiscard]] Ticks above(Ticks upper) const;
  [[nodiscard]] Ticks below(Ticks lower) const;
  [[nodiscard]] Bound bound(Ticks ticks) const { return {ticks, exponent_, in_seconds_}; }

 private:
  [[nodiscard]] Ticks margin_of(Ticks bound) const;

  Ticks grain_ = 0;
  int exponent_ = 0;
  bool in_seconds_ = false;
  double share_ = 0;
  double extra_ = 0;  ///< In ticks.
};

}  // namespace vigil::mine::temporal
