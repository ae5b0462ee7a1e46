// Bounds on the values of counts, by interval analysis.
#pragma once

#include <optional>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/automata/verify/assume.h"

namespace vigil::automata {

/// By register: for a Count that provably fits an integer of 8, 16 or 32 bits, a range that holds
/// all of its values and fits that integer too. One that all keys share has none, nor have
/// triggers.
std::vector<std::optional<Range>> narrow_ranges(const Network& network);

}  // namespace vigil::automata
