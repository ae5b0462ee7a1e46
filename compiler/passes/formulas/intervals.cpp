#include "vigil/passes/formulas/intervals.h"

#include <cstdint>
#include <utility>

namespace vigil::passes {
namespace {

using logic::Bound;
using logic::Interval;
using trace::Decimal;
using trace::Int128;

constexpr Int128 kEndless = Int128{1} << 126;

/// The first and the last point of an interval, on a scale where each length is an even number and
/// an open end lies on the odd number next to it.
struct Points {
  Int128 first;
  Int128 last;
};

std::optional<Int128> point_of(const Bound& bound, bool with_unit, int inwards) {
  const auto& [amount, unit] = bound.length;
  if (amount.billionths != 0 && unit.has_value() != with_unit) return std::nullopt;
  const Int128 factor = unit ? trace::nanoseconds_in(*unit) : 1;
  if (amount.billionths > kEndless / 4 / factor) return std::nullopt;
  return 2 * amount.billionths * factor + (bound.open ? inwards : 0);
}

std::optional<Points> points_of(const Interval& interval, bool with_unit) {
  const auto first = point_of(interval.lower, with_unit, 1);
  const auto last = interval.upper ? point_of(*interval.upper, with_unit, -1) : kEndless;
  if (!is_fixed(interval) || !first || !last) return std::nullopt;
  return Points{*first, *last};
}

std::optional<std::pair<Points, Points>> on_one_scale(const Interval& a, const Interval& b) {
  for (const bool with_unit : {false, true}) {
    const auto of_a = points_of(a, with_unit);
    const auto of_b = points_of(b, with_unit);
    if (of_a && of_b) return std::pair{*of_a, *of_b};
  }
  return std::nullopt;
}

/// The least and the greatest whole number in it.
std::optional<Points> rows_of(const Interval& interval) {
  constexpr Int128 kRow = 2 * Int128{Decimal::kOne};
  constexpr Int128 kMostRows = std::int64_t{1} << 60;
  const std::optional<Points> points = points_of(interval, false);
  if (!points) return std::nullopt;
  const Points rows{(points->first + kRow - 1) / kRow, points->last / kRow};
  const bool is_in_reach = (interval.upper ? rows.last : rows.first) < kMostRows;
  if (points->last < 0 || rows.last < rows.first || !is_in_reach) return std::nullopt;
  return rows;
}

Bound so_many_rows(Int128 rows) { return {{{rows * Decimal::kOne}}}; }

}  // namespace

bool is_fixed(const Interval& interval) {
  return !interval.lower.constant && !(interval.upper && interval.upper->constant);
}

std::optional<Interval> union_of(const Interval& a, const Interval& b) {
  const auto points = on_one_scale(a, b);
  if (!points) return std::nullopt;
  const auto& [of_a, of_b] = *points;
  if (of_a.last + 1 < of_b.first || of_b.last + 1 < of_a.first) return std::nullopt;
  return Interval{(of_a.first <= of_b.first ? a : b).lower, (of_a.last >= of_b.last ? a : b).upper,
                  a.span};
}

std::optional<Interval> inner_of(const Interval& a, const Interval& b) {
  const auto points = on_one_scale(a, b);
  if (!points) return std::nullopt;
  const auto& [of_a, of_b] = *points;
  if (of_b.first <= of_a.first && of_a.last <= of_b.last) return a;
  if (of_a.first <= of_b.first && of_b.last <= of_a.last) return b;
  return std::nullopt;
}

std::optional<Interval> sum_of_rows(const Interval& a, const Interval& b) {
  const std::optional<Points> of_a = rows_of(a);
  const std::optional<Points> of_b = rows_of(b);
  if (!of_a || !of_b) return std::nullopt;
  Interval sum{so_many_rows(of_a->first + of_b->first), std::nullopt, a.span};
  if (a.upper && b.upper) sum.upper = so_many_rows(of_a->last + of_b->last);
  return sum;
}

}  // namespace vigil::passes
