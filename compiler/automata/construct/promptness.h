// Whether channels would report a violation on the very row that decides it.
//
// A channel answers in order, so an answer can be held up by an older question. A deterministic
// automaton never is. Reports name the row that showed the violation, so one may stand in for the
// other only where no violation is ever held up.
#pragma once

#include <cstddef>
#include <span>

#include "vigil/automata/construct/progression.h"

namespace vigil::automata {

/// It may say no where the truth is yes. Throws OverBudget after `most` states.
bool is_prompt(const Alphabet& alphabet, std::span<const Clause> clauses, std::size_t most);

}  // namespace vigil::automata
