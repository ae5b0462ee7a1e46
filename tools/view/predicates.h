// The conditions on one row that a property is made of.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/view/thresholds.h"

namespace vigil::view {

/// A number that varies from row to row.
struct Quantity {
  logic::NodeId node;
  std::string label;
};

/// Its nodes read the current row, even if it comes from a claim.
struct Predicate {
  std::string text;
  std::string_view role;
  logic::NodeId node;
  /// The rows on which it means anything, if not all: those of its event's type.
  std::optional<logic::NodeId> among = std::nullopt;
  std::vector<logic::NodeId> needs = {};  ///< The values whose absence would explain a falsehood.
  std::optional<Quantity> signal = std::nullopt;
  std::string_view op = {};
  std::optional<Quantity> against = std::nullopt;
  std::optional<Threshold> threshold = std::nullopt;
};

/// Each once, in the order of scope, trigger and demand. Of a claim: its events, and those tests of
/// theirs that read one row. Adds nodes to the graph.
std::vector<Predicate> predicates_of(logic::Spec& spec, const logic::Property& property);

}  // namespace vigil::view
