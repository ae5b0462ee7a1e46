// Draws automata, in the language of Graphviz.
#pragma once

#include <string>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// One graph, with a cluster for each network and within it one for each automaton.
std::string to_dot(const Module& module);

}  // namespace vigil::automata
