// The traces into which `per` divides a symbolic trace.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "vigil/solver/values/symbolic_trace.h"

namespace vigil::solver {

/// Which rows share a trace is itself to be solved for. So no formula is unrolled for each key:
/// on each row it is unrolled once, over the rows that are `together` with that one.
class Division {
 public:
  struct Keys {
    std::vector<std::vector<Symbolic>> parts;  ///< By row.
    /// Whether `until` holds on a row, if there is one. It may ask about this row and earlier ones.
    std::function<Term(std::size_t)> completes = {};
    std::optional<Ticks> patience = std::nullopt;  ///< That of `idle`.
  };

  /// Without keys, all rows are one trace.
  Division(SymbolicTrace& trace, std::optional<Keys> keys);

  [[nodiscard]] bool is_whole() const { return !keys_; }
  [[nodiscard]] Term has_key(std::size_t row) const;
  /// Whether two rows lie in the same trace. A row is together with itself, even with no key.
  Term together(std::size_t a, std::size_t b);
  /// Whether `later` is the very next row of the trace of `row`. Requires `row < later`.
  Term precedes(std::size_t row, std::size_t later);
  /// The time until which the row's trace runs.
  Term end_time(std::size_t row);

 private:
  /// Of a row, by each earlier one.
  struct Links {
    std::vector<Term> precedes;
    std::vector<Term> together;
    Term goes_on;  ///< The row is not the first of its trace.
  };

  const Links& links(std::size_t row);
  Links link(std::size_t row);
  Term same_key(std::size_t a, std::size_t b);
  Term end_time_if_last(std::size_t row);

  SymbolicTrace& trace_;
  Terms& terms_;
  std::optional<Keys> keys_;
  std::vector<Links> links_;  ///< Of the first rows.
  std::vector<Term> end_times_;
};

}  // namespace vigil::solver
