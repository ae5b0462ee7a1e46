// Turns a property and its scope into formulas over the whole trace.
#pragma once

#include <optional>

#include "vigil/logic/spec.h"

namespace vigil::automata {

/// The formulas hold no Op::Whole, no double negation, and no Op::Iff that looks ahead.
struct Obligation {
  logic::NodeId met;        ///< False on the rows that violate.
  logic::NodeId triggered;  ///< True on the rows that count as triggers.
  /// If present, a row violates or triggers only once this holds on it or on a later row. By then
  /// both formulas are decided for it.
  std::optional<logic::NodeId> confirmation;
};

/// No monitor runs for each stretch. Instead future operators are cut where the stretch closes, and
/// past operators where it opened. Of the stretches that a row lies in, the one that opened first
/// and the one that opened last are enough to tell whether any pattern fails there.
Obligation obligation_of(logic::Graph& graph, const logic::Property& property);

}  // namespace vigil::automata
