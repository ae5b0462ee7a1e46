// What a specification says of a symbolic trace of a given length, as terms.
#pragma once

#include <cstddef>
#include <memory>

#include "vigil/logic/spec.h"
#include "vigil/solver/smt/terms.h"
#include "vigil/solver/values/symbolic_trace.h"

namespace vigil::solver {

/// The trace's end is closed. Each term is made when it is first asked for, and none is asserted.
/// A property is given by its place in Spec::properties. Encoding heeds the trace's Budget.
class Unrolling {
 public:
  /// Both must outlive it. The spec is as it was checked, before any pass.
  Unrolling(const logic::Spec& spec, SymbolicTrace& trace);
  ~Unrolling();

  /// The verdict, which heeds a probability bound.
  Term holds(std::size_t property);
  /// Whether the monitor counts this row as a violation, or as a trigger.
  Term violated(std::size_t property, std::size_t row);
  Term triggered(std::size_t property, std::size_t row);
  /// Whether any row is a trigger: if not, the property is vacuous.
  Term triggered(std::size_t property);
  /// Whether a Q opens a stretch on this row, or R holds on it. False without a Q, or an R.
  Term opens(std::size_t property, std::size_t row);
  Term closes(std::size_t property, std::size_t row);

  /// Whether a formula of the spec's graph holds on this row, in the whole trace of the row's key
  /// under this property. False on a row that has no key.
  Term truth(std::size_t property, logic::NodeId formula, std::size_t row);
  /// Whether both rows lie in one trace of the property's `per`; true if it has none.
  Term together(std::size_t property, std::size_t row, std::size_t other);

  /// Whether that event of a claim under the property has a match that counts: one that lies in a
  /// segment on which the claim is judged, with the variables that are bound there.
  Term matched(std::size_t property, logic::ClaimId claim, std::size_t event);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// About how many rows a trace may need to trigger the property and to decide it either way, from
/// its counts, its chains and, under `time rows`, its bounds. It is a hint, and proves nothing.
std::size_t rows_needed(const logic::Spec& spec, const logic::Property& property);

}  // namespace vigil::solver
