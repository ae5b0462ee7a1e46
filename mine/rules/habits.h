// What is known of each field as a whole, before any rule is sought.
#pragma once

#include "vigil/mine_rules/variables.h"

namespace vigil::mine::rules {

/// Sets `is_slow` and `is_settled` of each target, and the space's `novel`.
void study_habits(Space& space);

}  // namespace vigil::mine::rules
