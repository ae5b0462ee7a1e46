// Writes a network as text. docs/info.md gives the notation.
#pragma once

#include <string>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// One declaration, stage or edge to a line. Every name in it is unique.
std::string to_string(const logic::Spec& spec, const Network& network);

/// `once (2 locations, 2 edges), check (1 location, 1 edge); 1 register`, under the same names.
std::string summary_of(const Network& network);

}  // namespace vigil::automata
