#include "vigil/monitor/exact_sum.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "vigil/monitor/archive.h"

namespace vigil {
namespace {

static_assert(std::is_trivially_copyable_v<ExactSum> && alignof(ExactSum) <= 8);
static_assert(std::has_unique_object_representations_v<ExactSum>);

using Bytes = std::array<char, sizeof(ExactSum)>;

ExactSum sum_of(std::initializer_list<Value> numbers) {
  ExactSum sum;
  for (const Value number : numbers) sum.add(number);
  return sum;
}

bool same(Value a, Value b) {
  if (a.tag != b.tag) return false;
  return a.is_missing() || (a.tag == Tag::Int ? a.integer == b.integer : a.real == b.real);
}

/// Adds in a column for each bit, and leaves the rounding to strtod.
double written_out(const std::deque<Value>& numbers, int sign = 1) {
  constexpr int kPoint = 1200;
  std::vector<int> columns(2 * kPoint);
  for (const Value number : numbers) {
    int exponent = 53;
    std::int64_t digits = number.integer;
    if (number.tag == Tag::Float) {
      digits = static_cast<std::int64_t>(std::frexp(number.real, &exponent) * 0x1p53);
    }
    for (int at = kPoint + exponent - 53; digits != 0; digits /= 2) {
      columns[at++] += sign * static_cast<int>(digits % 2);
    }
  }
  std::string hex(columns.size() / 4, '0');
  int carry = 0;
  for (std::size_t i = 0; i < hex.size(); ++i) {
    for (int bit = 0; bit < 4; ++bit) carry += columns[4 * i + bit] * (1 << bit);
    hex[hex.size() - 1 - i] = "0123456789abcdef"[carry & 15];
    carry >>= 4;
  }
  if (carry < 0) return -written_out(numbers, -1);
  return std::strtod(("0x" + hex + "p-" + std::to_string(kPoint)).c_str(), nullptr);
}

TEST_CASE("a sum of integers is an integer while it fits") {
  CHECK(same(ExactSum().sum(), 0));
  CHECK(ExactSum().average().is_missing());
  CHECK(same(sum_of({1, 2}).average(), 1.5));
  CHECK(same(sum_of({INT64_MAX, 1}).sum(), 0x1p63));
  CHECK(same(sum_of({INT64_MAX, 1, -2}).sum(), INT64_MAX - 1));
  CHECK(same(sum_of({INT64_MIN, -1, 1}).sum(), INT64_MIN));
  CHECK(same(sum_of({INT64_MIN, INT64_MIN}).sum(), -0x1p64));

  ExactSum sum = sum_of({3, 0.0});
  CHECK(same(sum.sum(), 3.0));
  sum.remove(0.0);
  CHECK(same(sum.sum(), 3));
}

TEST_CASE("a sum is rounded once, to the nearest and then to even") {
  CHECK(same(sum_of({1e300, 1.0, -1e300}).sum(), 1.0));
  CHECK(same(sum_of({0x1p53, 1}).sum(), 0x1p53));
  CHECK(same(sum_of({0x1p53, 3}).sum(), 0x1p53 + 4));
  CHECK(same(sum_of({0x1p53, 1, DBL_TRUE_MIN}).sum(), 0x1p53 + 2));
  CHECK(same(sum_of({-0x1p53, -3, DBL_TRUE_MIN}).sum(), -0x1p53 - 2));
  CHECK(same(sum_of({DBL_MIN, -DBL_TRUE_MIN}).sum(), DBL_MIN - DBL_TRUE_MIN));
  CHECK(same(sum_of({-DBL_TRUE_MIN}).sum(), -DBL_TRUE_MIN));
}

TEST_CASE("a sum of like magnitudes outgrows the words that it began in") {
  for (const double number : {0x1.fffffffffffffp51, -0x1.fffffffffffffp51}) {
    ExactSum sum;
    for (int count = 1; count <= 10'000; ++count) {
      sum.add(number);
      REQUIRE(sum.sum().real == count * number);
    }
  }
}

TEST_CASE("a sum recovers from overflow and from infinities") {
  CHECK(same(sum_of({DBL_MAX, 0x1p969}).sum(), DBL_MAX));
  CHECK(same(sum_of({DBL_MAX, 0x1p970}).sum(), HUGE_VAL));
  CHECK(same(sum_of({-DBL_MAX, -DBL_MAX}).sum(), -HUGE_VAL));
  CHECK(same(sum_of({DBL_MAX, DBL_MAX, -DBL_MAX}).sum(), DBL_MAX));

  ExactSum sum = sum_of({HUGE_VAL, 2, -HUGE_VAL});
  CHECK(sum.sum().is_missing());
  CHECK(sum.average().is_missing());
  sum.remove(HUGE_VAL);
  CHECK(same(sum.average(), -HUGE_VAL));
  sum.remove(-HUGE_VAL);
  CHECK(same(sum.sum(), 2));
}

TEST_CASE("a sliding sum depends only on the numbers that are in it") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    testing::Random random(seed);
    const std::int64_t centre = random.pick({-1074, -1030, -64, -53, 0, 11, 500, 971});
    const std::int64_t spread = random.pick({0, 3, 70, 2100});
    std::deque<Value> window;
    const auto draw = [&]() -> Value {
      if (random.one_in(6)) return random.pick<std::int64_t>({INT64_MIN, INT64_MAX, -1, 0, 1, 7});
      if (!window.empty() && window.back().tag == Tag::Float && random.one_in(4)) {
        return -window.back().real;
      }
      constexpr std::int64_t kMost = (std::int64_t{1} << 53) - 1;
      const std::int64_t digits = random.one_in(2) ? random.between(-kMost, kMost)
                                                   : random.pick<std::int64_t>({-1, 1, kMost});
      const std::int64_t exponent = std::min<std::int64_t>(centre + random.between(-spread, spread),
                                                           DBL_MAX_EXP - DBL_MANT_DIG);
      return std::ldexp(static_cast<double>(digits), static_cast<int>(exponent));
    };

    ExactSum sum;
    for (int step = 0; step < 40; ++step) {
      sum.add(window.emplace_back(draw()));
      for (; window.size() > 1 + seed % 7; window.pop_front()) sum.remove(window.front());
      const double expected = written_out(window);
      const Value found = sum.sum();
      REQUIRE((found.tag == Tag::Int ? static_cast<double>(found.integer) : found.real) ==
              expected);
      REQUIRE(sum.average().real == expected / static_cast<double>(window.size()));
      ExactSum fresh;
      std::for_each(window.rbegin(), window.rend(), [&](Value number) { fresh.add(number); });
      REQUIRE((std::bit_cast<Bytes>(fresh) == std::bit_cast<Bytes>(sum)));
    }
    for (const Value number : window) sum.remove(number);
    REQUIRE((std::bit_cast<Bytes>(sum) == Bytes{}));
  }
}

TEST_CASE("a sum is saved and restored") {
  const ExactSum sum = sum_of({-1e300, 0.1, 7, HUGE_VAL});
  std::array<std::uint8_t, 512> saved{};
  const std::size_t size = save_state(sum, 1, saved.data(), saved.size());
  ExactSum restored = sum_of({1e-300});
  REQUIRE(restore_state(restored, 1, saved.data(), size) == Status::Ok);
  CHECK((std::bit_cast<Bytes>(restored) == std::bit_cast<Bytes>(sum)));
}

}  // namespace
}  // namespace vigil
