// The values of expressions, row by row.
#pragma once

#include <deque>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/reference/trace.h"

namespace vigil::reference {

/// Expressions see the whole trace, whatever stretch is being judged.
class Expressions {
 public:
  Expressions(const logic::Spec& spec, const Trace& trace)
      : spec_(spec), trace_(trace), columns_(spec.graph.size()) {}

  /// Requires a node with no temporal operator. A formula's value is True or False.
  Value at(logic::NodeId id, RowNumber row);

 private:
  Value evaluate(const logic::Node& node, RowNumber row);
  [[nodiscard]] Value field(logic::FieldId id, RowNumber row) const;
  Value list(const logic::Node& node, RowNumber row);

  const logic::Spec& spec_;
  const Trace& trace_;
  std::vector<std::vector<Value>> columns_;  ///< By NodeId; empty until it is asked for.
  std::deque<std::vector<Value>> lists_;     ///< Owns the items of each `[a, b]`.
};

}  // namespace vigil::reference
