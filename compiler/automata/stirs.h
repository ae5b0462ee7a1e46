// Which rows can change anything in a network with keys, whatever state their key is in. The others
// need not have their key looked up.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/logic/traits.h"

namespace vigil::automata {

/// A row stirs the network if `when` holds, or if it adds to one of `windows`.
struct Stirs {
  /// It reads only wires that are imported, or driven by a predicate with no state.
  Term when;
  std::vector<logic::NodeId> windows = {};  ///< Their operands have no state.
};

/// Nothing if every row may stir it, or if to pass over a row could hide a failure or put off an
/// Idle edge. `traits` are those of the spec.
std::optional<Stirs> stirs_of(const logic::Spec& spec, std::span<const logic::Traits> traits,
                              const Network& network);

}  // namespace vigil::automata
