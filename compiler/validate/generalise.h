// Forgets enough of a state's numbers that states recur.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "vigil/automata/term.h"
#include "vigil/validate/number.h"

namespace vigil::validate {

using Places = std::map<automata::Sort, std::vector<Number*>>;

/// Writes the numbers anew, over unknowns from 0 on, and gives how many those are. Whatever values
/// the old ones could have together, the new ones can. It keeps which numbers of a sort are the
/// same, the order of rows and of times, and counts up to `greatest_count`. Throws Undecided for a
/// row that cannot be told from kNoRow.
int generalise(const Places& places, std::int64_t greatest_count);

}  // namespace vigil::validate
