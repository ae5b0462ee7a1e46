// The truth of formulas on one stretch, taken as a trace of its own.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vigil/logic/graph.h"
#include "vigil/reference/expressions.h"
#include "vigil/reference/stretches.h"
#include "vigil/reference/truth.h"

namespace vigil::reference {

constexpr bool admits(TickRange range, Ticks age) {
  return range.lower <= age && age <= range.upper;
}

/// What all the stretches of a trace have in common.
struct Context {
  const logic::Graph& graph;
  std::span<const Ticks> times;
  Ticks now;  ///< The last time, which for a key's trace may be past that of its last row.
  std::span<const TickRange> ranges;
  Expressions& expressions;
};

class Formulas {
 public:
  /// `whole` answers for Op::Whole; it is null if the stretch is itself the whole trace.
  Formulas(Context context, Stretch stretch, Formulas* whole)
      : context_(context), stretch_(stretch), whole_(whole), truths_(context.graph.size()) {}

  /// Requires a row of the stretch.
  Truth at(logic::NodeId id, RowNumber row);

 private:
  Truth evaluate(logic::NodeId id, RowNumber row);
  Truth until(const logic::Node& node, RowNumber row);
  Truth since(const logic::Node& node, RowNumber row);
  [[nodiscard]] Truth time_left(const logic::Node& node, RowNumber row) const;
  Truth excess(const logic::Node& node, RowNumber row);
  Truth excess_from(RowNumber begin, const logic::Node& node, RowNumber row);

  Context context_;
  Stretch stretch_;
  Formulas* whole_;
  std::vector<std::vector<std::optional<Truth>>> truths_;  ///< By NodeId, then row of the stretch.
};

}  // namespace vigil::reference
