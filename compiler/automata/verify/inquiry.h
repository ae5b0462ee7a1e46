#pragma once

#include "vigil/automata/module.h"

namespace vigil::automata {

/// For a network that has one, of a property that exists. Throws IllFormed.
void check_inquiry(const logic::Spec& spec, const Network& network);

}  // namespace vigil::automata
