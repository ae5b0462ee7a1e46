// How good any completion of a partial candidate can be.
//
// Note [Ceilings]. Give each item a weight. Every item that is yet to be added is added for a gap
// of its own, so the gaps' heaviest suppliers bound the sum. An open gap must be filled even at a
// loss, which is divided among the open gaps that the item would fill.
//
// Resources come in at a price (Lagrangian relaxation): an item weighs its rank less the cost of
// what it uses, and the worth of all that is left is added. Any prices give a true bound; they are
// set once, by subgradient descent, to give a low one.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "vigil/configure/partial.h"

namespace vigil::configure {

class Bounds {
 public:
  /// `outlook` is that of `root`.
  Bounds(const Menu& menu, const Query& query, const Partial& root, const Outlook& outlook);

  /// False if the open gaps, which each have a supplier, need more of a resource than is left.
  [[nodiscard]] bool may_fit(const Partial& partial, const Outlook& outlook) const;
  /// False if no completion of `partial`, whose score is `score`, scores more than `mark`.
  [[nodiscard]] bool may_beat(Score mark, Score score, const Partial& partial,
                              const Outlook& outlook) const;
  /// The item's rank less the cost of what it uses.
  [[nodiscard]] double worth(std::size_t item) const { return priced_[item]; }

 private:
  using Weights = std::vector<double>;

  void set_prices(const Partial& root, const Outlook& outlook);
  void charge(const std::vector<double>& prices);
  [[nodiscard]] double priced_ceiling(const Partial& partial, const Outlook& outlook) const;

  Weights rank_;
  Weights nearness_;
  Weights both_;  ///< Rank times `scale_`, plus nearness: one number that orders scores.
  Weights priced_;
  std::vector<Weights> thrift_;  ///< By resource: minus the use.
  std::vector<double> prices_;
  double scale_;
  double slack_ = 0;  ///< More than rounding can take from a sum of ranks.
};

}  // namespace vigil::configure
