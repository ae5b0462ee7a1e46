// Bisection that suits numbers which people and programs write: it tries round ones first.
#pragma once

#include <array>

#include "vigil/refine/search/scale.h"

namespace vigil::refine::seek {

/// Two points, in either order, on the two sides of a change.
struct Bracket {
  Point bad;
  Point good;

  /// From `bad` towards `good`.
  [[nodiscard]] int sign() const { return bad < good ? 1 : -1; }
  [[nodiscard]] bool is_tight() const { return good - bad == sign(); }
  [[nodiscard]] bool surrounds(Point point) const {
    return (point - bad) * sign() > 0 && (good - point) * sign() > 0;
  }
};

/// Narrows it until it is tight, or `is_enough`. An end that stays put for some steps may well be
/// the very value in the data, so its neighbour is tried.
template <class Test, class Enough>
Bracket narrow(const Scale& scale, Bracket bracket, Test is_good, Enough is_enough) {
  constexpr int kSuspicious = 3;
  std::array<int, 2> stayed{};  // The bad end, and the good one.
  while (!bracket.is_tight() && !is_enough()) {
    const int sign = bracket.sign();
    const Point point = stayed[0] == kSuspicious   ? bracket.bad + sign
                        : stayed[1] == kSuspicious ? bracket.good - sign
                        : sign > 0                 ? scale.between(bracket.bad, bracket.good)
                                                   : scale.between(bracket.good, bracket.bad);
    const bool good = is_good(point);
    const bool was_neighbour = stayed[0] == kSuspicious || stayed[1] == kSuspicious;
    (good ? bracket.good : bracket.bad) = point;
    stayed[good ? 1 : 0] = was_neighbour ? kSuspicious + 1 : 0;
    ++stayed[good ? 0 : 1];
  }
  return bracket;
}

template <class Test>
Bracket narrow(const Scale& scale, Bracket bracket, Test is_good) {
  return narrow(scale, bracket, is_good, [] { return false; });
}

}  // namespace vigil::refine::seek
