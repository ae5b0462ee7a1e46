// Takes apart the conditions of a claim's events.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::automata {

/// `own == other`, where `own` has one variable, and `other` has some, but not that one.
struct Equality {
  logic::NodeId own;
  logic::NodeId other;
};

class Conditions {
 public:
  explicit Conditions(logic::Spec& spec) : spec_(spec), graph_(spec.graph) {}

  [[nodiscard]] std::vector<logic::NodeId> conjuncts(logic::NodeId formula) const;
  logic::NodeId all_of(const std::vector<logic::NodeId>& formulas);

  [[nodiscard]] std::set<logic::VariableId> variables_in(logic::NodeId node) const;
  [[nodiscard]] bool is_only_about(logic::NodeId node, logic::VariableId variable) const;
  [[nodiscard]] std::optional<Equality> equality(logic::NodeId formula,
                                                 logic::VariableId variable) const;

  /// A node that is only about one variable, as one about the row being read. With `on_any_row`,
  /// what can fail or is costly stays off the rows of other types.
  logic::NodeId on_own_row(logic::NodeId node, logic::VariableId variable, bool on_any_row = false);

 private:
  logic::Spec& spec_;
  logic::Graph& graph_;
};

}  // namespace vigil::automata
