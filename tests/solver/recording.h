// Concrete traces, what the reference evaluator says of them, and terms that pin a symbolic one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <ostream>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/kept.h"
#include "vigil/reference/trace.h"
#include "vigil/solver/unrolling.h"

namespace vigil::solver {

/// What is said of one property on one trace.
struct Finding {
  bool holds = false;
  std::vector<RowNumber> violations = {};
  std::int64_t triggers = 0;

  bool operator==(const Finding&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Finding& finding);

logic::Spec checked_spec(const std::string& text);

/// A trace as the real reader gives it.
class Recording {
 public:
  Recording(const logic::Spec& spec, const std::string& text);

  /// By the reference evaluator, of this trace or of another on the same clock.
  [[nodiscard]] Finding judge(std::size_t property, const reference::Trace& other) const;
  /// Whether the symbolic row has the cells of that row of this trace.
  Term has_cells(SymbolicTrace& symbolic, std::size_t row, std::size_t own_row) const;
  /// That many of this trace's ticks, in those of the symbolic one.
  Term duration(SymbolicTrace& symbolic, Ticks ticks) const;

  reference::Trace trace;
  Ticks unit = 1;  ///< Ticks in 1 of the clock's own numbers.

 private:
  const logic::Spec& spec_;
  std::vector<TickRange> ranges_;
  std::deque<Kept> owned_;
};

/// What the encoding says of the model's trace.
Finding finding_in(const Model& model, Unrolling& unrolling, std::size_t property,
                   std::size_t rows);

/// Whether the property's encoding leaves nothing uninterpreted.
bool is_encoded_exactly(const logic::Spec& spec, std::size_t property);

}  // namespace vigil::solver
