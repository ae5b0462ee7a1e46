#include "vigil/reference/windows.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "vigil/reference/arithmetic.h"

namespace vigil::reference {
namespace {

__extension__ using Wide = __int128;

/// More bits than any sum has on either side of its point.
constexpr int kBits = 1152;

/// Adds finite numbers as on paper, in hexadecimal, and lets strtod round the result.
double long_sum(std::span<const Value> numbers, int sign) {
  std::vector<Wide> columns(2 * kBits / 4);
  for (const Value number : numbers) {
    int exponent = DBL_MANT_DIG;
    const Wide digits =
        number.tag == Tag::Int
            ? number.integer
            : static_cast<Wide>(std::ldexp(std::frexp(number.real, &exponent), DBL_MANT_DIG));
    const int place = kBits + exponent - DBL_MANT_DIG;
    columns[place / 4] += sign * digits * (1 << place % 4);
  }

  std::string text;
  Wide carry = 0;
  for (const Wide column : columns) {
    carry += column;
    text += "0123456789abcdef"[carry & 15];
    carry >>= 4;
  }
  if (carry < 0) return -long_sum(numbers, -sign);
  std::ranges::reverse(text);
  return std::strtod(("0x" + text + "p-" + std::to_string(kBits)).c_str(), nullptr);
}

Value fold(std::span<const Value> numbers, Value (*choose)(Value, Value)) {
  if (numbers.empty()) return {};
  return std::accumulate(numbers.rbegin(), numbers.rend(), numbers.back(), choose);
}

}  // namespace

Value sum_of(std::span<const Value> numbers) {
  bool all_integers = true;
  Wide integers = 0;
  double infinities = 0;
  for (const Value number : numbers) {
    if (number.tag == Tag::Int) {
      integers += number.integer;
    } else {
      all_integers = false;
      if (std::isinf(number.real)) infinities += number.real;
    }
  }
  if (all_integers && INT64_MIN <= integers && integers <= INT64_MAX) {
    return static_cast<std::int64_t>(integers);
  }
  return std::isfinite(infinities) ? long_sum(numbers, 1) : infinities;
}

Value average_of(std::span<const Value> numbers) { return divide(sum_of(numbers), numbers.size()); }
Value least_of(std::span<const Value> numbers) { return fold(numbers, minimum); }
Value greatest_of(std::span<const Value> numbers) { return fold(numbers, maximum); }

}  // namespace vigil::reference
