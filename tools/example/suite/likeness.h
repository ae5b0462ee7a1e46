// What it takes for one test to be like another.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "vigil/solver/smt/session.h"
#include "vigil/solver/unrolling.h"

namespace vigil::example {

/// Of traces of one length, as the first property of a specification sees them.
class Likeness {
 public:
  Likeness(const logic::Spec& spec, solver::SymbolicTrace& trace, solver::Unrolling& unrolling);

  /// No field that it reads is missing.
  solver::Term complete();
  /// On some row the condition is not as in the model. True if it is of no one row.
  solver::Term differs(const solver::Model& model, logic::NodeId condition);

  /// These add a term for each row, which says that it is as in the model.
  void add_times(const solver::Model& model, std::vector<solver::Term>& terms);
  void add_cells(const solver::Model& model, std::vector<solver::Term>& terms);
  /// Those that lie within `except`, or around it, are left out too.
  void add_conditions(const solver::Model& model, std::optional<logic::NodeId> except,
                      std::vector<solver::Term>& terms);

 private:
  solver::Term is_as_in(const solver::Model& model, logic::NodeId condition, std::size_t row);

  const logic::Graph& graph_;
  solver::SymbolicTrace& trace_;
  solver::Unrolling& unrolling_;
  std::vector<logic::NodeId> conditions_;
  std::set<logic::FieldId> fields_;
};

/// Checks `required` with as many of the wishes as it can keep, dropping late ones first. If the
/// outcome is Sat, that was the session's last check, and `required` has gained them.
solver::Outcome check_with_wishes(solver::Session& session, std::vector<solver::Term>& required,
                                  const std::vector<solver::Term>& wishes);

}  // namespace vigil::example
