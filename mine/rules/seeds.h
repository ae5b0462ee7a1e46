// Guesses at rules, from samples.
//
// Note [Seeds]
// A *context* is a conjunction of items, one fewer than a rule may have conditions. One pass over
// its rows shows, for all bins of all other variables at once, which conclusions never fail there.
// Each such bin, or run of a number's bins, is a seed if chance would seldom make it so. A context
// is read only up to a budget of rows: rare ones are read whole, and the time does not grow with
// the table. A seed's thresholds are rough and may be wrong, but every verdict is from all rows.
#pragma once

#include <vector>

#include "vigil/mine_rules/sample.h"

namespace vigil::mine::rules {

struct Seed {
  std::vector<Term> terms;  ///< Each on its own variable. A number's tail, if any, is last.
  double promise = 0;       ///< Roughly, minus the logarithm of its p-value in the sample.
};

/// For each of the sample's conclusions, its seeds of at least this promise, the best first.
std::vector<std::vector<Seed>> find_seeds(const Space& space, const Sample& sample,
                                          const Options& options, double least_promise,
                                          const Progress& progress);

}  // namespace vigil::mine::rules
