// Writes monitors in the Hanoi Omega-Automata format, version 1. docs/opt.md says how to read them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

struct Hoa {
  std::string text;                   ///< One automaton for each property that has one.
  std::vector<std::string> refusals;  ///< A sentence for each other.
};

/// Each is the least complete deterministic automaton that gives the property's verdict at a closed
/// end and at an open one, if that has at most `budget` states.
Hoa to_hoa(const Module& module, std::size_t budget);

}  // namespace vigil::automata
