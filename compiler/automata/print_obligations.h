// Writes the level between logic and automata as text. docs/opt.md gives the notation.
#pragma once

#include <string>

#include "vigil/automata/obligations.h"

namespace vigil::automata {

/// One formula to a line. It is for reading, and does not parse back.
std::string to_string(const Obligations& obligations);

}  // namespace vigil::automata
