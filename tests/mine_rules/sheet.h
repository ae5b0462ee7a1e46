// A made-up trace of numbers, as the miner and the reference evaluator each see it.
#pragma once

#include <string>
#include <vector>

#include "support/random_numbers.h"
#include "vigil/mine_rules/rules.h"
#include "vigil/reference/judge.h"

namespace vigil::testing {

/// Fields that start with x, y or z are numbers, `key` is the key, and the rest are categories.
struct Sheet {
  std::vector<std::string> fields;
  std::vector<std::vector<double>> rows = {};  ///< NaN is missing.

  [[nodiscard]] mine::Table table() const;
  [[nodiscard]] std::vector<mine::Rule> rules(const mine::Options& options = {}) const;
  /// Sorted, each as `a=1 x<=5 -> b=2`; for the next row, `a=1 ; c=0 -> b=2`.
  [[nodiscard]] std::vector<std::string> mined(const mine::Options& options = {}) const;
  [[nodiscard]] std::vector<reference::Judgement> judge(const std::vector<mine::Rule>& rules) const;
};

std::string brief(const mine::Rule& rule);

/// A whole number from 0 to `most`.
double roll(Random& random, int most);
/// From 0 to 1, and never 0.
double fraction(Random& random);
double gaussian(Random& random);

}  // namespace vigil::testing
