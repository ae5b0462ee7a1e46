// Puts the rules that are most worth reading first.
#pragma once

#include <vector>

#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

/// By each rule's own worth: much evidence, and few conditions. The given order does not matter.
std::vector<Rule> by_worth(std::vector<Rule> rules);

/// Moves a rule back for each earlier one that it resembles. Requires the order of `by_worth`.
std::vector<Rule> with_variety(std::vector<Rule> rules);

}  // namespace vigil::mine
