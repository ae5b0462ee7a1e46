#include "vigil/refine/search/scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace vigil::refine::seek {
namespace {

// Below 2^53 the doubles include the integers, up to 2^63 the integers include the doubles, and
// past that there are only doubles.
constexpr Point kDense = Point{1} << 53;
constexpr Point kWide = Point{1} << 63;
constexpr Point kDenseAt = std::bit_cast<std::int64_t>(0x1p53);
constexpr Point kWideAt = kDenseAt + kWide - kDense;
constexpr Point kWideBits = std::bit_cast<std::int64_t>(0x1p63);

Point point_of_whole(Point whole) {
  if (whole < 0) return -point_of_whole(-whole);
  if (whole >= kDense) return kDenseAt + whole - kDense;
  return std::bit_cast<std::int64_t>(static_cast<double>(whole));
}

Point point_of_real(double real) {
  const double size = std::abs(real);
  const Point bits = std::bit_cast<std::int64_t>(size);
  const Point point = size < 0x1p53   ? bits
                      : size < 0x1p63 ? point_of_whole(static_cast<std::int64_t>(size))
                                      : kWideAt + bits - kWideBits;
  return real < 0 ? -point : point;
}

Value number_at(Point point) {
  const int sign = point < 0 ? -1 : 1;
  const Point size = point * sign;
  if (size >= kDenseAt && point >= -kWideAt && point < kWideAt) {
    return static_cast<std::int64_t>(sign * (size - kDenseAt + kDense));
  }
  const Point bits = size < kDenseAt ? size : size - kWideAt + kWideBits;
  const double real = sign * std::bit_cast<double>(static_cast<std::int64_t>(bits));
  if (size < kDenseAt && real == std::floor(real)) return static_cast<std::int64_t>(real);
  return real;
}

std::optional<Value> number_spelled(std::string_view digits) {
  const char* const end = digits.data() + digits.size();
  std::int64_t whole = 0;
  if (const auto [at, error] = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
      error == std::errc() && at == end) {
    return whole;
  }
  double real = 0;
  const auto [at, error] = std::from_chars(digits.data(), digits.data() + digits.size(), real);
  if (error != std::errc() || at != end || !std::isfinite(real)) return std::nullopt;
  return real;
}

/// Requires `0 <= low < high`. Sizes near 1 are the likeliest.
long double halfway(long double low, long double high) {
  constexpr long double kFactor = 16;
  constexpr long double kVast = 1e20L;
  if (high <= 4 * kFactor * low) return low / 2 + high / 2;
  if (low < 1 && high > 1) return 1;
  const long double mean = std::sqrt(std::max(low, 1e-320L)) * std::sqrt(high);
  if (low >= 1) return low < kVast ? std::min(mean, low * kFactor) : mean;
  return high > 1 / kVast ? std::max(mean, high / kFactor) : mean;
}

}  // namespace

int significant_digits(std::string_view digits) {
  digits = digits.substr(0, digits.find('e'));
  const std::size_t first = digits.find_first_of("123456789");
  if (first == std::string_view::npos) return 0;
  digits = digits.substr(first, digits.find_last_of("123456789") + 1 - first);
  return static_cast<int>(std::ssize(digits) - std::ranges::count(digits, '.'));
}

Scale Scale::of_numbers(double most) { return {0, point_of_real(-most), point_of_real(most)}; }

Scale Scale::of_decimals(std::int64_t step) {
  return {step, 0, Point{INT64_MAX} * trace::Decimal::kOne / step, true};
}

std::string Scale::digits(Point point) const {
  if (step != 0) return to_string(decimal(point));
  const Value number = number_at(point);
  return number.tag == Tag::Int ? std::to_string(number.integer) : fmt::format("{}", number.real);
}

Value Scale::value(Point point) const {
  return step == 0 ? number_at(point) : number_spelled(digits(point)).value_or(Value());
}

long double Scale::roughly(Point point) const {
  if (step != 0) return static_cast<long double>(point * step) / trace::Decimal::kOne;
  const Value number = number_at(point);
  return number.tag == Tag::Int ? static_cast<long double>(number.integer) : number.real;
}

Point Scale::point_of(Value number) const {
  const bool is_int = number.tag == Tag::Int;
  if (step == 0) return is_int ? point_of_whole(number.integer) : point_of_real(number.real);
  if (is_int) return Point{number.integer} * trace::Decimal::kOne / step;
  return parse(fmt::format("{}", number.real)).value_or(number.real < 0 ? first - 1 : last + 1);
}

std::optional<Point> Scale::parse(std::string_view digits) const {
  if (step == 0) {
    const std::optional<Value> number = number_spelled(digits);
    return number ? std::optional(point_of(*number)) : std::nullopt;
  }
  const std::optional<trace::Decimal> number = trace::parse_decimal(digits);
  return number ? std::optional(number->billionths / step) : std::nullopt;
}

Point Scale::between(Point a, Point b) const {
  if (a < 0 && b > 0) return 0;
  const long double middle =
      a < 0 ? -halfway(-roughly(b), -roughly(a)) : halfway(roughly(a), roughly(b));
  constexpr int kMostDecimals = 15;
  for (int decimals = 0; decimals < kMostDecimals; ++decimals) {
    const auto point = parse(fmt::format("{:.{}e}", static_cast<double>(middle), decimals));
    if (point && *point > a && *point < b) return *point;
  }
  return a + (b - a) / 2;
}

Point Scale::beyond(Point edge, Point limit, Point like) const {
  constexpr int kPlenty = 6;
  constexpr int kFinest = 15;
  const auto start = static_cast<double>(roughly(edge));
  const int sign = limit < edge ? -1 : 1;
  const auto first_place = [&](Point point) {
    const double size = std::abs(static_cast<double>(roughly(point)));
    return size == 0 ? 0 : static_cast<int>(std::floor(std::log10(size)));
  };
  const auto last_place = [&](Point point) {
    const int shown = significant_digits(digits(point));
    return first_place(point) + 1 - (shown > kFinest ? kPlenty : shown);
  };
  const int top = first_place(edge);
  // No coarser than a whole number.
  int place = std::min({0, last_place(edge), std::max(last_place(like), top - kPlenty)});
  for (; top - place < kFinest; --place) {
    const long double unit = std::pow(10.0L, place);
    const auto nearest = std::llround(start / unit);
    for (const auto units : {nearest, nearest + sign}) {
      const auto point = parse(fmt::format("{}e{}", units, place));
      if (point && (*point - edge) * sign > 0 && (limit - *point) * sign >= 0) return *point;
    }
  }
  return edge + sign;
}

}  // namespace vigil::refine::seek
