// What one field's value settles of another's, on every row of a table.
#pragma once

#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// Each SameRow rule `a = x implies b = y` that no row breaks, among the conditions of these rules'
/// temporal ones. Chance may explain it; it serves only to compare other rules.
std::vector<Rule> facts_of(const Table& table, const std::vector<Rule>& rules,
                           const Progress& progress = {});

}  // namespace vigil::mine
