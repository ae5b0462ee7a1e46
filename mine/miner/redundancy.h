// Drops the rules that others imply, where neither miner could tell by itself.
#pragma once

#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/progress.h"

namespace vigil::mine {

/// Drops each temporal rule that follows from the rules on one row, with at most one other rule.
/// Only rules that no row breaks take part. Of two that imply each other, the earlier stays.
std::vector<Rule> without_implied(std::vector<Rule> rules, const Progress& progress = {});

}  // namespace vigil::mine
