// Makes up traces for a specification.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/validate/guesses.h"
#include "vigil/validate/sheet.h"

namespace vigil::validate {

class Traces {
 public:
  /// The specification must outlive this.
  explicit Traces(const logic::Spec& spec);

  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  [[nodiscard]] const Cell& plainest(std::size_t column) const { return cells_[column].front(); }

  /// The same for a seed on every platform. Most are short, some span several words of 64 rows, and
  /// a few span batches. Their values lie at and around the thresholds, and their times at and
  /// around the deadlines of earlier rows.
  [[nodiscard]] Rows random(std::uint64_t seed) const;

  /// Rows on which the predicates are as the word says, as far as a short search finds such rows.
  [[nodiscard]] Rows spelling(const std::vector<Letter>& word) const;

  /// For each row, the truth of the predicates, by the reference evaluator. Nothing if the rows
  /// cannot be read.
  [[nodiscard]] std::optional<std::vector<Letter>> word_of(
      const Rows& rows, const std::vector<logic::NodeId>& predicates) const;

 private:
  [[nodiscard]] std::vector<Cell> cells_like(const Letter& letter) const;

  const logic::Spec& spec_;
  Sheet sheet_;
  std::vector<std::vector<Cell>> cells_;
  std::vector<trace::Int128> bounds_;  ///< In billionths of the clock's numbers, as is the next.
  trace::Int128 tick_ = trace::Decimal::kOne;
};

}  // namespace vigil::validate
