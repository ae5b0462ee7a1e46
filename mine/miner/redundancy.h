// Drops the rules that others imply, where neither miner could tell by itself.
#pragma once

#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// Drops each temporal rule that follows from the rules on one row, with at most one other rule.
/// Only rules that no row breaks take part. Of two that imply each other, the earlier stays.
/// A rule on events alone is simpler than one that names other fields, and never gives way to it.
/// Where the table's rows come at a steady pace, a deadline that a rule on the next row meets goes
/// too, since it adds nothing but for the first and the last row.
std::vector<Rule> without_implied(std::vector<Rule> rules, const Table& table,
                                  const Progress& progress = {});

}  // namespace vigil::mine
