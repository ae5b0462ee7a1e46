#include "vigil/mine_rules/chance.h"

#include <algorithm>
#include <cmath>

namespace vigil::mine::rules {
namespace {

double log_factorial(double n) {
  int sign = 0;
  return lgamma_r(n + 1, &sign);  // std::lgamma writes to a global.
}

double log_choose(double n, double k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

std::size_t turns_by_case(const Space& space, const Bits& from, const Bits& to) {
  std::size_t turns = 0;
  bool is_armed = false;
  for (const RowNumber row : space.by_case) {
    turns += is_armed && to.has(row) ? 1 : 0;
    is_armed = from.has(row) || (is_armed && !to.has(row));
  }
  return turns;
}

}  // namespace

double log_fisher(std::size_t all, std::size_t drawn, std::size_t marked, std::size_t both) {
  const auto n = static_cast<double>(all);
  const auto d = static_cast<double>(drawn);
  const auto m = static_cast<double>(marked);
  const auto b = static_cast<double>(both);
  if (b * n <= d * m) return 0;  // No more than is expected: p is a half or so, and is taken as 1.
  double sum = 1;
  double term = 1;
  for (std::size_t i = both; i < std::min(drawn, marked) && term > 1e-12 * sum; ++i) {
    const auto k = static_cast<double>(i);
    term *= (d - k) * (m - k) / ((k + 1) * (n - d - m + k + 1));
    sum += term;
  }
  return log_choose(m, b) + log_choose(n - m, d - b) - log_choose(n, d) + std::log(sum);
}

double evidence(const Space& space, const Bits& context, const Bits& cover, const Bits& hits,
                bool by_case) {
  const Bits both = cover & hits;
  const Bits neither = context - cover - hits;
  std::size_t turns = both.count_turns_to(neither);
  if (turns == 0) return 0;
  const std::size_t with = both.count();
  const std::size_t without = neither.count();
  if (by_case && !space.by_case.empty())
    turns = std::min(turns, turns_by_case(space, both, neither));
  const double free_turns = static_cast<double>(with) * static_cast<double>(without) /
                            static_cast<double>(with + without);
  const std::size_t drawn = cover.count();
  const std::size_t marked = hits.count();
  return -log_fisher(drawn + marked - with + without, drawn, marked, with) *
         std::min(1., static_cast<double>(turns) / free_turns);
}

Hurdles::Hurdles(const Space& space, const Sample& sample, const Options& options) {
  // Thresholds that are close give nearly the same rule, so a number counts as only so many.
  constexpr std::size_t kChoicesOfANumber = 32;
  double conditions = 1;
  double conclusions = 1;
  for (std::size_t v = 0; v < space.variables.size(); ++v) {
    const Variable& variable = space.variables[v];
    const std::size_t bins = sample.bins[v].size() - 1;
    const auto choices =
        static_cast<double>(variable.is_number() ? std::min(2 * bins, kChoicesOfANumber) : bins);
    conditions += choices;
    if (variable.is_target) conclusions += choices;
  }
  base_ = std::log(conclusions * options.max_conditions / options.significance);
  per_condition_ = std::log(conditions);
}

double Hurdles::maturity(std::vector<double> tests, std::size_t conditions) const {
  std::ranges::sort(tests, std::greater());
  double least = kEndless;
  for (const double test : tests) {
    const auto size = static_cast<double>(conditions);
    least = std::min(least, test / (base_ + size * per_condition_ - log_factorial(size)));
    if (conditions > 1) --conditions;
  }
  return least;
}

}  // namespace vigil::mine::rules
