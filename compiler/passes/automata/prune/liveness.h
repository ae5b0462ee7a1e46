// Finds what no violation depends on.
#pragma once

#include <set>
#include <span>

#include "vigil/automata/module.h"
#include "vigil/logic/traits.h"

namespace vigil::passes {

/// Drops the stages, edges, outputs, actions and columns that bear on no violation, on no count of
/// triggers, on no key's end and on none of the wires `exported`. Their declarations stay, for
/// automata::drop_unnamed.
void drop_unseen(automata::Network& network, std::span<const logic::Traits> traits,
                 const std::set<automata::WireId>& exported);

}  // namespace vigil::passes
