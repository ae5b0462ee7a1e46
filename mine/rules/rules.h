// Mines rules of the form "these conditions imply this value", on one row or from one to the next.
//
//     table ─variables→ sorted rows ─seeds→ guesses ─judge→ findings ─redundancy→ rules
#pragma once

#include <string>
#include <vector>

#include "vigil/mine_rule/options.h"
#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// The data would allow a threshold anywhere from `low` to `high`.
struct Gap {
  enum class Part : std::uint8_t { When, With, Then };
  Part part = Part::When;
  std::string field;
  double low = 0;
  double high = 0;
};

struct Candidate {
  Rule rule;
  /// Whether `mine_rules` gives it. If not, it holds so far, but chance may explain it, or a
  /// threshold is not at a clear boundary.
  bool is_established = false;
  /// The share that it has of the evidence needed against chance. It grows with rows that meet the
  /// rule, and with rows that meet all of its conditions but one and lack its conclusion.
  double maturity = 0;
  std::vector<Gap> gaps;  ///< One for each threshold.
};

/// The rules of the forms SameRow and NextRow that chance does not explain, and that no simpler
/// ones imply, in a fixed order. NextRow is per the table's best key, if it has one.
std::vector<Rule> mine_rules(const Table& table, const Options& options,
                             const Progress& progress = {});

/// The same rules, and then up to `most_doubtful` others that more rows may establish or refute,
/// the most mature first.
std::vector<Candidate> mine_candidates(const Table& table, const Options& options,
                                       std::size_t most_doubtful = 500,
                                       const Progress& progress = {});

}  // namespace vigil::mine
