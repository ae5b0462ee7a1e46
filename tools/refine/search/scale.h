// The values that a const may take, numbered in order, so that each has a neighbour.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vigil/monitor/value.h"
#include "vigil/trace/duration.h"

namespace vigil::refine::seek {

using Point = trace::Int128;

struct Scale {
  /// The billionths from one point to the next. With 0, the points are all the 64-bit integers and
  /// all the doubles.
  std::int64_t step = 0;
  Point first = 0;
  Point last = 0;
  /// Whether the language sets that end, and not just the size of a number.
  bool has_first = false;
  bool has_last = false;

  static Scale of_numbers(double most);
  /// From 0 on.
  static Scale of_decimals(std::int64_t step);

  [[nodiscard]] bool is_whole() const { return step == trace::Decimal::kOne; }
  [[nodiscard]] bool contains(Point point) const { return point >= first && point <= last; }

  /// They read back as the same point.
  [[nodiscard]] std::string digits(Point point) const;
  /// As the const is in an expression.
  [[nodiscard]] Value value(Point point) const;
  /// Requires a step.
  [[nodiscard]] trace::Decimal decimal(Point point) const { return {point * step}; }
  [[nodiscard]] long double roughly(Point point) const;

  /// The point of a number, or one beside it. It may lie outside the scale.
  [[nodiscard]] Point point_of(Value number) const;
  [[nodiscard]] std::optional<Point> parse(std::string_view digits) const;

  /// A round number about half way, in size if the two differ much in that. Requires `a + 1 < b`.
  [[nodiscard]] Point between(Point a, Point b) const;
  /// A round number just beyond `edge`, on the way to `limit` and not past it. It is as fine as
  /// `edge` and `like` are.
  [[nodiscard]] Point beyond(Point edge, Point limit, Point like) const;
};

/// Those from the first that is not 0 to the last.
int significant_digits(std::string_view digits);

}  // namespace vigil::refine::seek
