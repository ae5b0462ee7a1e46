// Keeps the readings of a trigger's row while its obligation waits, for an explanation to show.
// No verdict depends on them, so only those of the oldest few that wait are kept.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/step/program.h"

namespace vigil::step {

class Memos {
 public:
  /// `is_kept` says, for each of the unit's readings, whether to keep it. They must be numbers.
  /// The unit must have all of its automata's variables and queues, and no others.
  Memos(Unit& unit, std::vector<bool> is_kept);

  /// For the end of the unit's `step`.
  [[nodiscard]] Statement note(Expr triggered, const std::vector<Expr>& readings) const;
  /// Appends what must come before a violation of `row`, and returns its Violate::own_readings.
  std::vector<Expr> recall(const Expr& row, Block& block) const;

 private:
  [[nodiscard]] Statement forget_before(Expr row) const;

  const Unit& unit_;
  std::vector<bool> is_kept_;
  Expr oldest_waiting_;
  std::size_t queue_;
};

}  // namespace vigil::step
