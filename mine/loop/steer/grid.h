// Which sights count as one state, and which actions as one.
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/mine_loop/steer/history.h"
#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

/// How one output is cut into cells.
struct Axis {
  std::size_t output = 0;
  bool is_number = false;  ///< It has many values. Otherwise each is a cell.
  double width = 1;        ///< Of a fine cell.
  std::vector<double> thresholds = {};
};

/// Where a sight lies.
struct Spot {
  std::vector<std::uint64_t> fine;    ///< For each axis.
  std::vector<std::uint64_t> coarse;  ///< The same, with eight of a number's cells as one.
  std::uint64_t mode = 0;             ///< All but the numbers.
  std::uint64_t region = 0;           ///< All the coarse cells.
  std::uint64_t state = 0;            ///< All the fine cells.
};

/// Clocks, identifiers and sheer noise have no axis, as they would make every state a new one.
/// The rules' thresholds are edges of cells.
class Grid {
 public:
  Grid(const History& history, const std::vector<Rule>& rules);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] Spot spot_of(const Sight& sight) const;

  /// The values of a range at which a rule has a threshold, in order.
  [[nodiscard]] const std::vector<std::uint64_t>& edges_of(std::size_t input) const {
    return edges_[input];
  }
  [[nodiscard]] std::uint64_t cell_of(std::size_t input, std::uint64_t value) const;
  [[nodiscard]] std::uint64_t cell_of(const Action& action) const;

 private:
  std::vector<Axis> axes_;
  std::vector<std::uint64_t> strides_;  ///< For each input, the values in a cell.
  std::vector<std::vector<std::uint64_t>> edges_;
};

}  // namespace vigil::mine
