#include "vigil/reference/arithmetic.h"

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>

#include "vigil/reference/comparison.h"

namespace vigil::reference {
namespace {

__extension__ using Wide = __int128;

bool fits(Wide number) { return INT64_MIN <= number && number <= INT64_MAX; }
bool are_numbers(Value a, Value b) { return a.is_number() && b.is_number(); }
bool are_integers(Value a, Value b) { return a.tag == Tag::Int && b.tag == Tag::Int; }

template <class Operation>
Value exact_if_it_fits(Value a, Value b, Operation operation) {
  if (!are_numbers(a, b)) return {};
  if (are_integers(a, b)) {
    const Wide exact = operation(Wide{a.integer}, Wide{b.integer});
    if (fits(exact)) return static_cast<std::int64_t>(exact);
  }
  return operation(as_double(a), as_double(b));
}

std::optional<std::int64_t> exact_power(std::int64_t base, std::int64_t exponent) {
  // Powers of -1, 0 and 1 repeat; any other base overflows within 64 steps.
  if (-1 <= base && base <= 1 && exponent > 2) exponent = 2 - exponent % 2;
  Wide product = 1;
  for (std::int64_t i = 0; i < exponent; ++i) {
    product *= base;
    if (!fits(product)) return std::nullopt;
  }
  return static_cast<std::int64_t>(product);
}

Value integer_if_it_fits(double whole) {
  if (-0x1p63 <= whole && whole < 0x1p63) return static_cast<std::int64_t>(whole);
  return whole;
}

}  // namespace

double as_double(Value number) {
  return number.tag == Tag::Int ? static_cast<double>(number.integer) : number.real;
}

Value negate(Value a) { return multiply(a, -1); }

Value absolute(Value a) {
  if (a.tag == Tag::Float) return std::fabs(a.real);
  if (a.tag == Tag::Int) return a.integer < 0 ? negate(a) : a;
  return {};
}

Value add(Value a, Value b) { return exact_if_it_fits(a, b, std::plus{}); }
Value subtract(Value a, Value b) { return exact_if_it_fits(a, b, std::minus{}); }
Value multiply(Value a, Value b) { return exact_if_it_fits(a, b, std::multiplies{}); }

Value divide(Value a, Value b) {
  if (!are_numbers(a, b) || as_double(b) == 0) return {};
  return as_double(a) / as_double(b);
}

Value remainder(Value a, Value b) {
  if (!are_numbers(a, b) || as_double(b) == 0) return {};
  if (are_integers(a, b)) return static_cast<std::int64_t>(Wide{a.integer} % b.integer);
  return std::fmod(as_double(a), as_double(b));
}

Value minimum(Value a, Value b) {
  if (!are_numbers(a, b)) return {};
  return std::is_lt(order(b, a)) ? b : a;
}

Value maximum(Value a, Value b) {
  if (!are_numbers(a, b)) return {};
  return std::is_gt(order(b, a)) ? b : a;
}

Value square_root(Value a) { return a.is_number() ? Value(std::sqrt(as_double(a))) : Value(); }

Value power(Value base, Value exponent) {
  if (!are_numbers(base, exponent)) return {};
  if (as_double(base) == 0 && as_double(exponent) < 0) return {};
  if (are_integers(base, exponent) && exponent.integer >= 0) {
    if (const auto exact = exact_power(base.integer, exponent.integer)) return *exact;
  }
  return std::pow(as_double(base), as_double(exponent));
}

Value round_down(Value a) {
  if (a.tag == Tag::Float) return integer_if_it_fits(std::floor(a.real));
  return a.tag == Tag::Int ? a : Value();
}

Value round_up(Value a) {
  if (a.tag == Tag::Float) return integer_if_it_fits(std::ceil(a.real));
  return a.tag == Tag::Int ? a : Value();
}

}  // namespace vigil::reference
