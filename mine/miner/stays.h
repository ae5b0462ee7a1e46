// Next-row rules that hold only because values last.
#pragma once

#include <vector>

#include "vigil/mine_rule/options.h"
#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// Leaves out a next-row rule that:
/// - concludes on an attribute of its case, such as an order's customer, and shows no anomaly;
/// - says that a value is never left, though its anomalies are the ordinary ends of long stays;
/// - echoes, with exceptions, a surer rule whose threshold is on the conclusion's own row.
std::vector<Rule> without_mere_stays(std::vector<Rule> rules, const Table& table,
                                     const Options& options, const Progress& progress);

}  // namespace vigil::mine
