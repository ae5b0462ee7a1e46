// Tells a rig's rules from the habits of what drives it.
//
// Note [Habits]
// Runs that vigil chose can obey a rule only because of how it chose them: "the door closes within
// 14 rows" may just say that it never waited longer. So a rule is withheld until a round that was
// aimed at it has failed to break it (probation.h). And a wait that can be drawn out for half of
// the longest run is taken to be endless, since a bound on it would measure the runs.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/mine_loop/steer/history.h"
#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

/// Those of `rules` that demand nothing of an input, bound no endless wait, and credit no input
/// with an output that was settled before it came.
std::vector<Rule> without_habits(std::vector<Rule> rules, const History& history,
                                 std::size_t longest_run);

}  // namespace vigil::mine
