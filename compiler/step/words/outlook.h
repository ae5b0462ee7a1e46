// Lowers what is to be foreseen to parts that the host works out. See Note [Foresight].
#pragma once

#include "vigil/step/program.h"

namespace vigil::step {

/// Whether it is made of sieves, by connectives and by operators that look ahead.
bool is_foreseeable(const logic::Spec& spec, logic::NodeId formula);

/// The hint's mask, which is added to the program's. It has no rows unless that is foreseeable.
Expr foreseen(const logic::Spec& spec, const automata::Foresight& hint, Program& program);

}  // namespace vigil::step
