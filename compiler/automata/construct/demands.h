// Wires up the automata of a formula that may look ahead. See Note [Asking and answering].
#pragma once

#include <cstddef>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/manner.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/construct/sink.h"

namespace vigil::automata {

/// Adds stages that blame every row on which `formula` is not `truth`. The formula must have the
/// form of an Obligation's. The network grows linearly with the formula's graph, but for what is
/// made deterministic. Returns the locations of that.
std::size_t demand(Builder& builder, Signals& signals, logic::NodeId formula, bool truth,
                   const Blame& blame, const Manner& manner = {});

}  // namespace vigil::automata
