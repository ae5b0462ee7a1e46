// Turns the equalities between a claim's events into one key.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::automata {

struct Keyed {
  /// For each variable, a formula about the row being read. Among the rows of one key, it is true
  /// on those that match the variable's event.
  std::map<logic::VariableId, logic::NodeId> matches;
  std::size_t unkeyed = 0;           ///< How many events come before the first that has the key.
  std::optional<logic::Keying> per;  ///< Absent if there is no equality.
};

/// `events` have one member each, and come in the order in which they are bound. Nothing unless
/// all that relates them is equalities, which from some event on tie each to the same key, and
/// give no row two keys.
std::optional<Keyed> keyed_by_equalities(logic::Spec& spec,
                                         std::span<const logic::Event* const> events);

}  // namespace vigil::automata
