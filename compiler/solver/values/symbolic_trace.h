// A trace whose times and cells are yet to be solved for, and the operators on its values.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/types.h"
#include "vigil/solver/smt/session.h"
#include "vigil/solver/specimen.h"
#include "vigil/solver/values/value.h"

namespace vigil::solver {

/// It only makes terms, lazily. Their axioms (order of times, ranges of fields) go with them to
/// whichever session meets them. It knows nothing of `prev`, `hold`, windows or variables.
class SymbolicTrace {
 public:
  /// Both must outlive it. The spec may gain formulas later, but no fields or intervals' bounds.
  /// Throws Error if no trace could be read for it, as with a bound in seconds and `time rows`.
  SymbolicTrace(Terms& terms, const logic::Spec& spec, std::size_t rows);
  SymbolicTrace(const SymbolicTrace&) = delete;
  SymbolicTrace& operator=(const SymbolicTrace&) = delete;
  ~SymbolicTrace();

  [[nodiscard]] Terms& terms() const;
  [[nodiscard]] const logic::Spec& spec() const;
  [[nodiscard]] std::size_t rows() const;

  /// An Int, in the monitor's own ticks. It is 0 on row 0 and never falls; a constant under
  /// `time rows`.
  Term time(std::size_t row);
  /// The interval may be of any graph. The upper end is INT64_MAX if there is none.
  [[nodiscard]] TickRange range(const logic::Interval& interval) const;

  /// As the row has it, before any `hold`.
  const Symbolic& cell(logic::FieldId field, std::size_t row);

  /// Any operator but Field, Prev, Of, Item, the windows and the temporal ones. The node may be of
  /// a copy of the spec's graph. A formula gives Symbolic::of_truth.
  Symbolic apply(const logic::Node& node, std::span<const Symbolic> operands);
  /// The same for an operator that has no detail, such as Add, Min, Divide or Equal.
  Symbolic apply(logic::Op op, const Symbolic& a, const Symbolic& b);
  Symbolic choose(Term condition, const Symbolic& a, const Symbolic& b);
  /// Whether two parts of a `per` key, neither missing, have the same text.
  Term same_key(const Symbolic& a, const Symbolic& b);
  /// As `==`, but two missing values are the same: for the key of a claim, or to compare traces.
  Term same(const Symbolic& a, const Symbolic& b);

  /// A node of `graph`, which is the spec's or an extension of it, on one row by itself. Whatever
  /// depends on other rows (`prev`, a held field, a window, a temporal formula, a claim's variable)
  /// is free to be any value of its kind, the same one each time. Ask for one graph only.
  const Symbolic& alone(const logic::Graph& graph, logic::NodeId id, std::size_t row = 0);

  /// No field is missing, on the rows where it matters; nor is any item or member.
  Term complete();
  Term complete(logic::FieldId field);
  /// Whether the cell, or the row's time, is as in the model.
  Term is_as_in(const Model& model, logic::FieldId field, std::size_t row);
  Term time_is_as_in(const Model& model, std::size_t row);
  Term is_as_in(const Model& model);  ///< All cells and times.

  /// Requires a session in which `check(assumptions)` has just given Sat. Looks, with a little more
  /// solving, for a model of the same that a person might have written: complete rows, round
  /// numbers and times, real matches of regular expressions. If time runs out, it throws.
  Model tidy_model(Session& session, std::span<const Term> assumptions = {});
  /// Fields that the model leaves open get plain values.
  Specimen specimen(const Model& model);

  /// What the terms made so far treat as uninterpreted, such as `$t.v1 > 3$` or `matches(…, "a+")`.
  [[nodiscard]] std::vector<std::string> unknowns() const;
  /// What they take for granted, such as `lists have at most 3 items`.
  [[nodiscard]] std::vector<std::string> assumptions() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vigil::solver
