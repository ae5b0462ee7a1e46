// Made-up traces, and their text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/schema.h"

namespace vigil::validate {

struct Cell {
  std::string text = {};  ///< Unless it `is_text`, JSON; or nothing, for a missing value.
  bool is_text = false;

  auto operator<=>(const Cell&) const = default;
};

std::string as_json(const Cell& cell);

struct Row {
  trace::Decimal time;
  std::vector<Cell> cells;
};
using Rows = std::vector<Row>;

/// The columns of a trace that a specification can read.
class Sheet {
 public:
  explicit Sheet(const logic::Spec& spec);

  /// The field that each cell of a row is for. The clock is not among them.
  [[nodiscard]] const std::vector<trace::FieldRequest>& columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> column_of(const std::string& field) const;

  /// If it is not Source::Fields, the rows' times are not written.
  [[nodiscard]] const trace::ClockRequest& clock() const { return clock_; }
  /// A length of time in the clock's own numbers.
  [[nodiscard]] trace::Decimal amount_of(const trace::Duration& length) const;

  [[nodiscard]] bool is_json() const { return is_json_; }
  [[nodiscard]] std::string text_of(const Rows& rows) const;
  /// What `vigil check` needs to be told of that text, each flag after a space.
  [[nodiscard]] const std::string& flags() const { return flags_; }

 private:
  void choose_clock(const logic::Spec& spec);

  std::vector<trace::FieldRequest> columns_;
  trace::ClockRequest clock_;
  std::string first_column_;  ///< The clock, or else one that numbers the rows.
  bool is_json_ = false;
  std::string flags_;
};

}  // namespace vigil::validate
