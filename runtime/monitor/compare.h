// Comparisons of values. Every one of them is false if a side is missing.
#ifndef VIGIL_MONITOR_COMPARE_H
#define VIGIL_MONITOR_COMPARE_H

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "value.h"

namespace vigil {
namespace detail {

enum class Order : std::uint8_t { Less, Same, Greater, None };

template <class T>
constexpr Order order_of(T a, T b) {
  if (a < b) return Order::Less;
  return b < a ? Order::Greater : Order::Same;
}

constexpr double kTwoToThe63 = 9223372036854775808.0;

/// Converting the integer to a double would lose its low digits, so the double is split instead.
constexpr Order order_of(std::int64_t a, double b) {
  if (b >= kTwoToThe63) return Order::Less;
  if (b < -kTwoToThe63) return Order::Greater;
  const auto whole = static_cast<std::int64_t>(b);
  return a != whole ? order_of(a, whole) : order_of(static_cast<double>(whole), b);
}

constexpr Order order(Value a, Value b) {
  if (a.tag == Tag::Int && b.tag == Tag::Int) return order_of(a.integer, b.integer);
  if (a.tag == Tag::Float && b.tag == Tag::Float) return order_of(a.real, b.real);
  if (a.tag == Tag::Int && b.tag == Tag::Float) return order_of(a.integer, b.real);
  if (a.tag == Tag::Float && b.tag == Tag::Int) {
    const Order reversed = order_of(b.integer, a.real);
    if (reversed == Order::Same) return reversed;
    return reversed == Order::Less ? Order::Greater : Order::Less;
  }
  if (a.tag == Tag::Text && b.tag == Tag::Text) return order_of(a.text().compare(b.text()), 0);
  return Order::None;
}

constexpr bool is_exact_as_double(std::int64_t a) {
  constexpr std::int64_t kLimit = std::int64_t{1} << 53;
  return a >= -kLimit && a <= kLimit;
}

[[gnu::noinline]] constexpr Order order_out_of_line(Value a, Value b) { return order(a, b); }

/// Whether `a < b`, or `a <= b`. Beside a constant, the usual cases fold to a test of the tag and
/// one comparison.
template <bool kOrSame>
constexpr bool precedes(const Value& a, const Value& b) {
  if (a.tag == Tag::Int && b.tag == Tag::Int) {
    return kOrSame ? a.integer <= b.integer : a.integer < b.integer;
  }
  if (a.tag == Tag::Int && b.tag == Tag::Float && is_exact_as_double(a.integer)) {
    const auto real = static_cast<double>(a.integer);
    return kOrSame ? real <= b.real : real < b.real;
  }
  if (a.tag == Tag::Float && b.tag == Tag::Int && is_exact_as_double(b.integer)) {
    const auto real = static_cast<double>(b.integer);
    return kOrSame ? a.real <= real : a.real < real;
  }
  if (a.tag == Tag::Float && b.tag == Tag::Float)
    return kOrSame ? a.real <= b.real : a.real < b.real;
  if (a.is_missing() || b.is_missing()) return false;
  const Order found = order_out_of_line(a, b);
  return found == Order::Less || (kOrSame && found == Order::Same);
}

constexpr bool same_ignoring_case(std::string_view text, std::string_view lower) {
  if (text.size() != lower.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower[i]) return false;
  }
  return true;
}

/// A field of no known kind keeps `NA` as text. Beside a number, it is a missing number.
constexpr bool is_missing_beside(Value a, Value other) {
  if (a.tag != Tag::Text || !(other.is_number() || other.is_bool())) return a.is_missing();
  return same_ignoring_case(a.text(), "null") || same_ignoring_case(a.text(), "na") ||
         same_ignoring_case(a.text(), "n/a") || same_ignoring_case(a.text(), "nan");
}

constexpr Value bool_as_number(Value a) {
  return a.is_bool() ? Value(a.tag == Tag::True ? 1 : 0) : a;
}

/// A float that equals an integer, as that integer.
constexpr Value whole_as_integer(Value a) {
  if (a.tag != Tag::Float || a.real < -kTwoToThe63 || a.real >= kTwoToThe63) return a;
  const auto whole = static_cast<std::int64_t>(a.real);
  return static_cast<double>(whole) == a.real ? Value(whole) : a;
}

/// A record's members in the order of their names: the key that comes after that of `previous`,
/// with its value behind it. Null stands before the first and after the last. Of a name that is
/// there twice, only the first counts.
constexpr const Value* next_member(Value record, const Value* previous) {
  const Value* next = nullptr;
  for (std::uint32_t i = 0; i + 1 < record.size; i += 2) {
    const Value& key = record.items[i];
    if (previous != nullptr && order(*previous, key) != Order::Less) continue;
    if (next == nullptr || order(key, *next) == Order::Less) next = &key;
  }
  return next;
}

constexpr bool same(Value a, Value b) {
  if (a.tag == Tag::Record && b.tag == Tag::Record) {
    const Value* left = next_member(a, nullptr);
    const Value* right = next_member(b, nullptr);
    while (left != nullptr && right != nullptr && same(left[0], right[0]) &&
           same(left[1], right[1])) {
      left = next_member(a, left);
      right = next_member(b, right);
    }
    return left == nullptr && right == nullptr;
  }
  if (a.has_items()) {
    if (a.tag != b.tag || a.size != b.size) return false;
    for (std::uint32_t i = 0; i < a.size; ++i) {
      if (!same(a.items[i], b.items[i])) return false;
    }
    return true;
  }
  if (a.is_missing()) return b.is_missing();
  if (a.tag == Tag::Text) return b.tag == Tag::Text && a.text() == b.text();
  return order(bool_as_number(a), bool_as_number(b)) == Order::Same;
}

}  // namespace detail

constexpr bool has(Value a) { return !a.is_missing(); }
constexpr bool is_number(Value a) { return a.is_number(); }

constexpr bool truth(Value a) {
  return a.tag == Tag::True || (a.is_number() && detail::order(a, 0) != detail::Order::Same);
}

constexpr bool equal(Value a, Value b) { return has(a) && detail::same(a, b); }

constexpr bool not_equal(Value a, Value b) {
  return !detail::is_missing_beside(a, b) && !detail::is_missing_beside(b, a) &&
         !detail::same(a, b);
}

/// `equal` and `not_equal` where each side is text or missing.
constexpr bool same_text(Value a, Value b) { return has(a) && has(b) && a.text() == b.text(); }
constexpr bool other_text(Value a, Value b) { return has(a) && has(b) && a.text() != b.text(); }

constexpr bool less(Value a, Value b) { return detail::precedes<false>(a, b); }
constexpr bool less_equal(Value a, Value b) { return detail::precedes<true>(a, b); }
constexpr bool greater(Value a, Value b) { return less(b, a); }
constexpr bool greater_equal(Value a, Value b) { return less_equal(b, a); }

}  // namespace vigil

#endif  // VIGIL_MONITOR_COMPARE_H
