// Arithmetic on values. Integers stay exact until they overflow, and then become floats. The
// result is missing if an operand is not a number, or if there is no such number.
#ifndef VIGIL_MONITOR_ARITHMETIC_H
#define VIGIL_MONITOR_ARITHMETIC_H

#include <cstdint>

#include "compare.h"
#include "value.h"

namespace vigil {
namespace detail {

/// NaN for anything but a number, so that the result of the operation is missing.
constexpr double real(Value a) {
  if (a.tag == Tag::Int) return static_cast<double>(a.integer);
  return a.tag == Tag::Float ? a.real : __builtin_nan("");
}

constexpr bool both_int(Value a, Value b) { return a.tag == Tag::Int && b.tag == Tag::Int; }

constexpr Value int_if_it_fits(double whole) {
  if (whole >= -kTwoToThe63 && whole < kTwoToThe63) return static_cast<std::int64_t>(whole);
  return whole;
}

}  // namespace detail

constexpr Value add(Value a, Value b) {
  std::int64_t sum = 0;
  if (detail::both_int(a, b) && !__builtin_add_overflow(a.integer, b.integer, &sum)) return sum;
  return detail::real(a) + detail::real(b);
}

constexpr Value subtract(Value a, Value b) {
  std::int64_t rest = 0;
  if (detail::both_int(a, b) && !__builtin_sub_overflow(a.integer, b.integer, &rest)) return rest;
  return detail::real(a) - detail::real(b);
}

constexpr Value multiply(Value a, Value b) {
  std::int64_t product = 0;
  if (detail::both_int(a, b) && !__builtin_mul_overflow(a.integer, b.integer, &product)) {
    return product;
  }
  return detail::real(a) * detail::real(b);
}

constexpr Value divide(Value a, Value b) {
  return truth(b) ? Value(detail::real(a) / detail::real(b)) : Value();
}

inline Value modulo(Value a, Value b) {
  if (!truth(b)) return {};
  // The processor traps on INT64_MIN % -1.
  if (detail::both_int(a, b)) return b.integer == -1 ? 0 : a.integer % b.integer;
  return __builtin_fmod(detail::real(a), detail::real(b));
}

constexpr Value negate(Value a) { return a.tag == Tag::Float ? Value(-a.real) : subtract(0, a); }

inline Value absolute(Value a) {
  if (a.tag != Tag::Int) return __builtin_fabs(detail::real(a));
  return a.integer < 0 ? negate(a) : a;
}

constexpr Value minimum(Value a, Value b) {
  if (!a.is_number() || !b.is_number()) return {};
  return less(b, a) ? b : a;
}

constexpr Value maximum(Value a, Value b) {
  if (!a.is_number() || !b.is_number()) return {};
  return greater(b, a) ? b : a;
}

inline Value square_root(Value a) { return __builtin_sqrt(detail::real(a)); }

inline Value round_down(Value a) {
  return a.tag == Tag::Int ? a : detail::int_if_it_fits(__builtin_floor(detail::real(a)));
}

inline Value round_up(Value a) {
  return a.tag == Tag::Int ? a : detail::int_if_it_fits(__builtin_ceil(detail::real(a)));
}

inline Value power(Value a, Value b) {
  if (!a.is_number() || !b.is_number()) return {};  // pow(NaN, 0) is 1.
  if (!truth(a) && less(b, 0)) return {};           // A division by zero.
  if (detail::both_int(a, b) && b.integer >= 0) {
    std::int64_t result = 1;
    std::int64_t square = a.integer;
    for (std::int64_t bits = b.integer;; bits /= 2) {
      if (bits % 2 == 1 && __builtin_mul_overflow(result, square, &result)) break;
      if (bits < 2) return result;
      if (__builtin_mul_overflow(square, square, &square)) break;
    }
  }
  return __builtin_pow(detail::real(a), detail::real(b));
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_ARITHMETIC_H
