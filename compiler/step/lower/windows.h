// Lowers `count`, `sum`, `min`, `max` and `avg` over a window.
//
// A value waits in one queue until it is old enough, and in another until it is too old, so a row
// costs constant time on average. A sum is exact, so taking a value back leaves no error behind.
// For `min` and `max`, a value drives out the older ones that are no better; the oldest is then
// best.
#pragma once

#include <string>
#include <vector>

#include "vigil/logic/graph.h"
#include "vigil/step/lower/scalars.h"
#include "vigil/step/program.h"

namespace vigil::step {

class Windows {
 public:
  Windows(const logic::Graph& graph, Unit& unit) : graph_(graph), unit_(unit) {}

  /// Appends to the unit's `step` what takes in `operand`, and returns the window's value.
  Operand add(const logic::Node& node, const Operand& operand, const std::string& name);

  /// Appends what forgets old values with no row, and the times at which a window will be empty.
  void let_time_pass(Block& block, std::vector<Expr>& alarms) const;

  [[nodiscard]] bool empty() const { return empty_; }

 private:
  const logic::Graph& graph_;
  Unit& unit_;
  Block slide_;
  std::vector<Expr> alarms_;
  bool empty_ = true;
};

}  // namespace vigil::step
