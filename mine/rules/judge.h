// Makes findings of seeds, by all the rows of the table.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vigil/mine_rules/boundary.h"
#include "vigil/mine_rules/chance.h"
#include "vigil/mine_rules/seeds.h"

namespace vigil::mine::rules {

/// A term, and for a number its thresholds. With none it is one value.
struct Clause {
  Term term;
  std::optional<Boundary> lower;
  std::optional<Boundary> upper;
};

/// A rule that holds with the confidence, and would not without any one of its conditions.
struct Finding {
  std::vector<Clause> conditions;  ///< By variable.
  Clause conclusion;
  Measures measures;
  double maturity = 0;  ///< See Hurdles.
  bool is_sharp = true;

  [[nodiscard]] bool is_established() const { return is_sharp && maturity >= 1; }
};

Bits cover_of(const Space& space, std::span<const Clause> conditions);
/// All but the p-value.
Measures measures_of(const Space& space, const Finding& finding);

/// Each finding that the seeds of one conclusion grow into, once, if it has this maturity.
std::vector<Finding> judge(const Space& space, const Options& options, const Hurdles& hurdles,
                           const Term& conclusion, std::span<const Seed> seeds,
                           double least_maturity);

}  // namespace vigil::mine::rules
