// What chance would give.
//
// Note [Chance in time]
// A rule's demand is also asked of *probes*: rows picked without regard to its trigger. The share
// of them that meet it is what a trigger that meant nothing would score. The demanded signal stays
// where it is, so its frequency, its bursts and its rhythm are all kept; and a bound so long that
// every row meets it is worth nothing. Since the bound is the triggers' longest delay, the test is
// one on their highest rank, and choosing the bound costs no further correction.
//
// Triggers that share one answer count as one trial, so that a burst proves no more than its first
// row.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vigil/mine_temporal/view.h"

namespace vigil::mine::temporal {

struct Evidence {
  double trials = 0;  ///< Independent ones.
  double share = 1;   ///< Of them, that bear the rule out.
  double chance = 1;  ///< The share that chance would give.

  /// Chernoff's bound on the binomial tail, which is exact for a share of 1.
  [[nodiscard]] double log_p() const;
  [[nodiscard]] double lift() const { return share / chance; }
};

/// Counts the probes that meet a demand, or sums their chances to.
struct Poll {
  double met = 0;
  double asked = 0;

  void add(double outcome) {
    met += outcome;
    ++asked;
  }
  /// Never 0. For a sample, it is three standard errors high.
  [[nodiscard]] double chance(bool is_sample) const;
};

/// Ascending: all of the view's places, or one from each of 8,192 equal parts.
Places probes_of(const View& view, std::uint64_t seed);

/// Ascending: places drawn from the cases of these triggers.
Places probes_beside(const View& view, const Places& triggers, std::uint64_t seed);

}  // namespace vigil::mine::temporal
