// The share of obligations that hold, for a property with a probability bound.
#pragma once

#include <optional>
#include <string>

#include "vigil/monitor/share.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// With Wilson's 95% score interval, which takes the obligations to be independent.
struct Share {
  double value;
  double low;
  double high;

  [[nodiscard]] bool may_be(const ShareBound& bound) const;
};

/// Nothing without a verdict, or if no obligation was decided.
std::optional<Share> share_of(const run::PropertyResult& result);

double as_fraction(const ShareBound& bound);

/// `91.2%`, with as many decimals as tell it from the bound, from 0 and from 1.
std::string percent(double fraction, const ShareBound& bound);

/// `at least 95%`
std::string bound_words(const ShareBound& bound);

/// `95% confidence interval: 71.4% to 78.3%`
std::string confidence_words(const Share& share, const ShareBound& bound);

}  // namespace vigil::report
