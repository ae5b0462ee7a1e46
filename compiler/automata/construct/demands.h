// Wires up the automata of a formula that may look ahead. See Note [Asking and answering].
#pragma once

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/automata/construct/sink.h"

namespace vigil::automata {

/// Adds stages that blame every row on which `formula` is not `truth`. The formula must have the
/// form of an Obligation's. The network grows linearly with the formula's graph.
void demand(Builder& builder, Signals& signals, logic::NodeId formula, bool truth,
            const Blame& blame);

}  // namespace vigil::automata
