// The values of expressions, row by row.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/value_store.h"
#include "vigil/monitor/violation.h"
#include "vigil/reference/texts.h"
#include "vigil/reference/trace.h"

namespace vigil::reference {

/// What a claim's variable names.
struct Binding {
  RowNumber row = 0;  ///< For an item, the latest row that its list reads.
  Value item = {};
};
using Bindings = std::map<logic::VariableId, Binding>;

/// Expressions see the whole trace, whatever stretch is being judged.
class Expressions {
 public:
  /// Judges what a window counts, which may hold temporal operators.
  using Holds = std::function<bool(logic::NodeId, RowNumber)>;

  Expressions(const logic::Spec& spec, const Trace& trace, std::span<const TickRange> ranges,
              Holds holds)
      : spec_(spec),
        trace_(trace),
        ranges_(ranges),
        holds_(std::move(holds)),
        columns_(spec.graph.size()) {}

  /// Requires a node that is not temporal. A formula's value is True or False.
  Value at(logic::NodeId id, RowNumber row);
  /// The same for a node of a claim. Requires its variables to be bound.
  Value under(logic::NodeId id, const Bindings& bindings);
  /// The latest row that a node of a claim reads, or 0.
  [[nodiscard]] RowNumber latest_row(logic::NodeId id, const Bindings& bindings) const;

  /// The first row on which a regular expression has met its limit or a function has failed, else
  /// kNoRow. In a claim, that is the latest row that its operands read.
  [[nodiscard]] RowNumber gave_up() const { return gave_up_; }
  /// How the function failed there; empty for a regular expression.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  Value evaluate(const logic::Node& node, RowNumber row);
  Value apply(const logic::Node& node, std::span<const Value> operands, RowNumber row);
  [[nodiscard]] Value field(logic::FieldId id, RowNumber row) const;
  Value list(std::span<const Value> items);
  /// The rows of a window, oldest first.
  [[nodiscard]] std::vector<RowNumber> rows_in(const logic::Node& window, RowNumber row) const;
  Value count(const logic::Node& window, RowNumber row);
  std::vector<Value> numbers_in(const logic::Node& window, RowNumber row);
  Value lower(Value text);
  Search find(Value text, Value pattern, RowNumber row);
  Value call(const logic::Node& node, std::span<const Value> arguments, RowNumber row);

  const logic::Spec& spec_;
  const Trace& trace_;
  std::span<const TickRange> ranges_;
  Holds holds_;
  std::vector<std::vector<Value>> columns_;  ///< By NodeId; empty until it is asked for.
  std::deque<std::vector<Value>> lists_;     ///< Owns the items of each `[a, b]`.
  std::deque<std::string> texts_;            ///< Owns what `lower` gives.
  ValueStore results_;                       ///< Owns what functions give.
  RowNumber gave_up_ = kNoRow;
  std::string fault_;
};

}  // namespace vigil::reference
