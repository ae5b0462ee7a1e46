// Word code for a timed `since`. See Note [Word code].
#pragma once

#include "vigil/automata/recall.h"
#include "vigil/step/words/masks.h"

namespace vigil::step {

/// Returns the mask of the automaton's output, and leaves its state as after the word's last row,
/// but that witnesses which are too old to matter may be forgotten sooner or later.
Expr lower_since(const automata::Recall& recall, const Machine& machine, const Masks& masks,
                 const Edges& edges, const Unit& unit, Function& function);

}  // namespace vigil::step
