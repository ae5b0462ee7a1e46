// Leaves out the findings that others make needless.
//
// Note [Redundancy]
// Findings are taken in one fixed order of preference, and each is dropped if those kept before it
//   - imply it: by chaining them from its conditions, on this row or the one before, or as one of
//     them turned round; or
//   - explain it: they conclude as much on every row that it covers, and are simpler.
// Only causes explain. A lamp that shows the state says on every row what the state is, and yet
// does not make the edges into that state needless.
#pragma once

#include <vector>

#include "vigil/mine_rules/judge.h"

namespace vigil::mine::rules {

/// Gives the established ones first. Only those make others needless, or up to `most_doubtful` of
/// the rest, which follow by maturity.
std::vector<Finding> without_redundant(const Space& space, std::vector<Finding> findings,
                                       std::size_t most_doubtful, const Progress& progress);

}  // namespace vigil::mine::rules
