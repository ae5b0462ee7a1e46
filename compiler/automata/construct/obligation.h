// Turns a property and its scope into formulas over the whole trace.
#pragma once

#include <optional>

#include "vigil/logic/spec.h"

namespace vigil::automata {

/// The formulas hold no Op::Whole, no double negation, and no Op::Iff that looks ahead.
struct Obligation {
  logic::NodeId met;        ///< False on the rows that violate.
  logic::NodeId triggered;  ///< True on the rows that count as triggers.
  logic::NodeId opens;      ///< The first row of each stretch that a Q opens.
  logic::NodeId closes;
  /// If present, a row violates or triggers only once this holds on it or on a later row. By then
  /// both formulas are decided for it.
  std::optional<logic::NodeId> confirmation;

  /// The operands of a demand `meanwhile since subject`, in the stretch that opened last.
  struct Recalled {
    logic::NodeId meanwhile;
    logic::NodeId subject;
  };
  std::optional<Recalled> recalled;
  std::optional<logic::NodeId> completes;  ///< The `until` of `per`.
};

/// No monitor runs for each stretch. Instead future operators are cut where the stretch closes, and
/// past operators where it opened. Of the stretches that a row lies in, the one that opened first
/// and the one that opened last are enough to tell whether any pattern fails there. Unless
/// `may_confirm`, the formulas say it all, and there is no `confirmation`.
Obligation obligation_of(logic::Graph& graph, const logic::Property& property,
                         bool may_confirm = true);

}  // namespace vigil::automata
