#pragma once

#include "vigil/step/lower/edges.h"

namespace vigil::step {

/// Appends all that an automaton does on a row to a block of `function`, and drives its outputs.
void lower_row(const Machine& machine, Edges& edges, Unit& unit, Function& function, Block& block);

}  // namespace vigil::step
