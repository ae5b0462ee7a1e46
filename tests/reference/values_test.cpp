#include <array>
#include <cmath>
#include <cstdint>

#include "support/catch.h"
#include "vigil/reference/arithmetic.h"
#include "vigil/reference/comparison.h"
#include "vigil/reference/sequences.h"

namespace vigil::reference {
namespace {

constexpr std::int64_t kTwoTo53 = std::int64_t{1} << 53;

bool is_int(Value value, std::int64_t number) {
  return value.tag == Tag::Int && value.integer == number;
}

bool is_float(Value value, double number) {
  return value.tag == Tag::Float && value.real == number;
}

template <std::size_t N>
Value list(const std::array<Value, N>& items) {
  return Value::list(items.data(), N);
}

TEST_CASE("integers are exact until they overflow into floats") {
  CHECK(is_int(add(kTwoTo53, 1), kTwoTo53 + 1));
  CHECK(is_float(add(INT64_MAX, 1), 0x1p63));
  CHECK(is_float(negate(INT64_MIN), 0x1p63));
  CHECK(is_float(absolute(INT64_MIN), 0x1p63));
  CHECK(is_int(power(-2, 63), INT64_MIN));
  CHECK(is_float(power(2, 63), 0x1p63));
  CHECK(is_int(power(-1, INT64_MAX), -1));
  CHECK(is_int(power(0, 0), 1));
  CHECK(is_float(power(2, -1), 0.5));
  CHECK(power(0, -1).is_missing());
  CHECK(power(-0.0, -0.5).is_missing());
  CHECK(is_int(round_down(-2.5), -3));
  CHECK(is_float(round_up(1e19), 1e19));
}

TEST_CASE("division is real and a remainder takes the sign of its left side") {
  CHECK(is_float(divide(6, 3), 2));
  CHECK(is_int(remainder(-7, 2), -1));
  CHECK(is_int(remainder(INT64_MIN, -1), 0));
  CHECK(is_float(remainder(7.5, -2), 1.5));
}

TEST_CASE("what is not a number is missing") {
  CHECK(divide(1, 0.0).is_missing());
  CHECK(remainder(1, 0).is_missing());
  CHECK(square_root(-1).is_missing());
  CHECK(subtract(HUGE_VAL, HUGE_VAL).is_missing());
  CHECK(add("1", 1).is_missing());
  CHECK(minimum(1, Value()).is_missing());
  CHECK(is_float(multiply(1e308, 10), HUGE_VAL));
}

TEST_CASE("an integer and a float compare exactly") {
  CHECK(std::is_gt(order(kTwoTo53 + 1, 0x1p53)));
  CHECK(std::is_gt(order(0x1p63, INT64_MAX)));
  CHECK(std::is_lt(order(-1.5, -1)));
  CHECK(reference::equal(INT64_MIN, -0x1p63));
  CHECK(is_int(maximum(1, 1.0), 1));
}

TEST_CASE("a missing side is neither equal nor unequal") {
  CHECK_FALSE(reference::equal(Value(), Value()));
  CHECK_FALSE(reference::unequal(Value(), 1));
  CHECK_FALSE(reference::unequal(1, "n/A"));
  CHECK(reference::unequal("DE", "NA"));
  CHECK(reference::unequal(1, "1"));
  CHECK(reference::equal(true, 1.0));
  CHECK_FALSE(std::is_lteq(order(false, true)));
}

TEST_CASE("lists compare item by item") {
  const std::array<Value, 2> gap{1, Value()};
  const std::array<Value, 2> same{1.0, Value()};
  const std::array<Value, 2> full{1, 2};
  CHECK(reference::equal(list(gap), list(same)));
  CHECK(reference::unequal(list(gap), list(full)));
  CHECK(is_in(2.0, list(full)));
  CHECK_FALSE(is_in(Value(), list(gap)));
}

TEST_CASE("lists, records and texts give up their parts") {
  const std::array<Value, 2> point{3, 4.0};
  const std::array<Value, 4> pairs{"a", "b", "b", 7};
  CHECK(is_int(item_at(list(point), 0.0), 3));
  CHECK(item_at(list(point), 0.5).is_missing());
  CHECK(item_at(list(point), 2).is_missing());
  CHECK(is_float(norm(list(point)), 5));
  CHECK(distance(list(point), list(pairs)).is_missing());
  CHECK(is_int(member(Value::record(pairs.data(), pairs.size()), "b"), 7));
  CHECK(is_int(length("n\xC3\xA9"), 2));
  CHECK(std::is_gt(order("\xC3\xA9", "z")));
  CHECK(contains("abc", "bc"));
  CHECK(starts_with("abc", "ab"));
  CHECK_FALSE(ends_with("abc", "ab"));
}

}  // namespace
}  // namespace vigil::reference
