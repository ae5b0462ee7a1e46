// Whether chance explains a rule.
//
// Note [Chance]
// As in Webb, "Discovering significant patterns" (2007), a rule must beat each of its
// generalisations in Fisher's exact test. That test takes rows to be independent, which those of a
// trace are not. All the evidence for a condition lies in rows that have both it and the
// conclusion, and rows that have neither. Independent rows would mix the two kinds freely, while
// two slow signals pass from one kind to the other just a few times, and only each such *turn* gave
// the rule a new chance to fail. So the logarithm of p is scaled by the turns that there are, over
// those that independent rows would have. An edge that is visited again and again has a turn for
// each visit, however rare it is.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/mine_rules/sample.h"

namespace vigil::mine::rules {

/// The logarithm of the chance that `drawn` of `all` rows include at least `both` of the `marked`.
double log_fisher(std::size_t all, std::size_t drawn, std::size_t marked, std::size_t both);

/// Minus the logarithm of p, that among the rows of `context` those of `cover` have so many `hits`.
/// Both must lie within the context. With `by_case`, turns are also counted key by key, which is
/// slower and can only lower the result.
double evidence(const Space& space, const Bits& context, const Bits& cover, const Bits& hits,
                bool by_case);

/// The evidence that it takes, given how many rules there are to choose from.
class Hurdles {
 public:
  Hurdles(const Space& space, const Sample& sample, const Options& options);

  /// The least share of its hurdle that any of a rule's tests reaches. The strongest test faces all
  /// rules of that many conditions. The next faces only those of one fewer, as the first condition
  /// is then no accident; and so on.
  [[nodiscard]] double maturity(std::vector<double> tests, std::size_t conditions) const;

 private:
  double base_ = 0;
  double per_condition_ = 0;
};

}  // namespace vigil::mine::rules
