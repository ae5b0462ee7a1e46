#include "vigil/solver/smt/rational.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <utility>

namespace vigil::solver {
namespace {

Int128 common_divisor(Int128 a, Int128 b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a < 0 ? -a : a;
}

/// Well short of 128 bits, so that a sum or a negation cannot overflow.
bool multiplies_into(Int128 a, Int128 b, Int128& result) {
  constexpr Int128 kLimit = Int128{1} << 124;
  return !__builtin_mul_overflow(a, b, &result) && -kLimit < result && result < kLimit;
}

}  // namespace

Rational Rational::of(Int128 numerator, Int128 denominator) {
  const Int128 divisor = common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
  return {numerator / divisor, denominator / divisor};
}

std::optional<Rational> Rational::spelling(double number) {
  if (!std::isfinite(number)) return std::nullopt;
  // From 2^53 on, the shortest digits name another integer than the one that is compared.
  if (std::fabs(number) >= 0x1p53 && std::fabs(number) < 0x1p120) {
    return Rational{static_cast<Int128>(number)};
  }
  const std::string text = fmt::format("{}", std::fabs(number));
  const std::size_t mark = text.find('e');
  int exponent = mark == std::string::npos ? 0 : std::stoi(text.substr(mark + 1));
  Int128 digits = 0;
  bool is_fraction = false;
  for (const char c : text.substr(0, mark)) {
    if (c == '.') {
      is_fraction = true;
      continue;
    }
    digits = digits * 10 + (c - '0');
    if (is_fraction) --exponent;
  }
  std::optional<Rational> result = Rational{number < 0 ? -digits : digits};
  const Rational factor = exponent < 0 ? Rational{1, 10} : Rational{10};
  for (int i = 0; result && i < std::abs(exponent); ++i) result = product(*result, factor);
  return result;
}

Int128 Rational::floor() const {
  return numerator / denominator - (numerator % denominator < 0 ? 1 : 0);
}

std::optional<Rational> sum(Rational a, Rational b) {
  const Int128 shared = common_divisor(a.denominator, b.denominator);
  Int128 left = 0;
  Int128 right = 0;
  Int128 below = 0;
  if (!multiplies_into(a.numerator, b.denominator / shared, left) ||
      !multiplies_into(b.numerator, a.denominator / shared, right) ||
      !multiplies_into(a.denominator, b.denominator / shared, below)) {
    return std::nullopt;
  }
  return Rational::of(left + right, below);
}

std::optional<Rational> difference(Rational a, Rational b) {
  return sum(a, {-b.numerator, b.denominator});
}

std::optional<Rational> product(Rational a, Rational b) {
  const Rational left = Rational::of(a.numerator, b.denominator);
  const Rational right = Rational::of(b.numerator, a.denominator);
  Rational result;
  if (!multiplies_into(left.numerator, right.numerator, result.numerator) ||
      !multiplies_into(left.denominator, right.denominator, result.denominator)) {
    return std::nullopt;
  }
  return result;
}

std::optional<Rational> quotient(Rational a, Rational b) {
  if (b.numerator == 0) return std::nullopt;
  return product(a, Rational::of(b.denominator, b.numerator));
}

std::string to_string(Rational number) {
  if (number.is_whole()) return fmt::format("{}", number.numerator);
  const auto billionths = product(number, {trace::Decimal::kOne});
  if (billionths && billionths->is_whole()) {
    return trace::to_string(trace::Decimal{billionths->numerator});
  }
  return fmt::format("{}", static_cast<double>(number.approximately()));
}

}  // namespace vigil::solver
