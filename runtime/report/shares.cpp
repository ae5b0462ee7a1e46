#include "vigil/report/shares.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "vigil/trace/duration.h"

namespace vigil::report {

bool Share::may_be(const ShareBound& bound) const {
  return low <= as_fraction(bound) && as_fraction(bound) <= high;
}

std::optional<Share> share_of(const run::PropertyResult& result) {
  const Obligations counts = result.obligations();
  if (!result.verdict || counts.lossy || counts.decided() <= 0) return std::nullopt;
  constexpr double kZ = 1.959963984540054;
  const auto n = static_cast<double>(counts.decided());
  const double p = static_cast<double>(counts.held()) / n;
  const double weight = kZ * kZ / n;
  const double centre = (p + weight / 2) / (1 + weight);
  const double radius = std::sqrt(weight * (p * (1 - p) + weight / 4)) / (1 + weight);
  return Share{p, counts.held() == 0 ? 0 : centre - radius,
               counts.violations == 0 ? 1 : centre + radius};
}

double as_fraction(const ShareBound& bound) {
  return static_cast<double>(bound.billionths) / ShareBound::kOne;
}

std::string percent(double fraction, const ShareBound& bound) {
  constexpr int kMostDecimals = 12;
  int decimals = 1;
  for (const double mark : {as_fraction(bound), 0.0, 1.0}) {
    // Rounding must not carry it to the mark, or past it.
    const double distance = 100 * std::abs(fraction - mark);
    while (distance > 0 && distance <= std::pow(10, -decimals) / 2 && decimals < kMostDecimals)
      ++decimals;
  }
  if (fraction == as_fraction(bound)) decimals = 7;
  std::string digits = fmt::format("{:.{}f}", 100 * fraction, decimals);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits + "%";
}

std::string bound_words(const ShareBound& bound) {
  constexpr std::array kRelations{"less than", "at most", "at least", "more than"};
  return fmt::format("{} {}%", kRelations.at(static_cast<std::size_t>(bound.relation)),
                     to_string(trace::Decimal{trace::Int128{bound.billionths} * 100}));
}

std::string confidence_words(const Share& share, const ShareBound& bound) {
  return fmt::format(
      "95% confidence interval: {} to {}{}", percent(share.low, bound), percent(share.high, bound),
      share.may_be(bound) ? "; the bound lies inside it, so the verdict may be chance" : "");
}

}  // namespace vigil::report
