// The times and cells of a symbolic trace.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "vigil/solver/specimen.h"
#include "vigil/solver/values/clock.h"
#include "vigil/solver/values/context.h"
#include "vigil/solver/values/free_values.h"

namespace vigil::solver {

class Sheet {
 public:
  Sheet(ValueContext& context, std::size_t rows);

  [[nodiscard]] std::size_t rows() const { return times_.size(); }
  [[nodiscard]] const ClockPlan& clock() const { return clock_; }
  [[nodiscard]] Term time(std::size_t row) const { return times_.at(row); }
  const FreeValue& cell(logic::FieldId id, std::size_t row);
  /// Whether the row is of a type of event that has the field.
  Term matters(logic::FieldId id, std::size_t row);
  /// Whether it is a column of its own, and neither the clock nor the text of a key.
  [[nodiscard]] bool is_column(logic::FieldId id) const;

  /// Besides the context's: those that span cells.
  std::vector<Wish> wishes(const Session& session);
  Specimen specimen(const Model& model);

 private:
  FreeValue make_cell(logic::FieldId id, std::size_t row);
  [[nodiscard]] std::vector<Term> rungs_for_gap(Term gap) const;
  [[nodiscard]] std::vector<logic::FieldId> columns() const;

  ValueContext& context_;
  ClockPlan clock_;
  std::vector<Term> times_;
  std::vector<Term> counters_;  ///< The variables of the times; null for a constant.
  Term origin_;                 ///< The first row's time, in ticks.
  std::optional<logic::FieldId> event_field_;
  std::map<std::pair<logic::FieldId, std::size_t>, FreeValue> cells_;
};

}  // namespace vigil::solver
