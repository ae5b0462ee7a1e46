// Mines requirements on the order and timing of events and states.
#pragma once

#include <vector>

#include "vigil/mine_rule/options.h"
#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// The rules on the table's events and categories, globally and for its likely keys, the most
/// telling first. None is explained by chance or by the others. For each, `triggers - support` is
/// the number of violations that `check` finds. Throws Cancelled.
std::vector<Rule> mine_temporal(const Table& table, const Options& options = {},
                                const Progress& progress = {});

}  // namespace vigil::mine
