#include "vigil/reference/comparison.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace vigil::reference {
namespace {

/// Converting the integer to a double would round it.
std::partial_ordering order_mixed(std::int64_t integer, double real) {
  if (real >= 0x1p63) return std::partial_ordering::less;
  if (real < -0x1p63) return std::partial_ordering::greater;
  const double whole = std::trunc(real);
  const auto whole_integer = static_cast<std::int64_t>(whole);
  if (integer != whole_integer) return integer <=> whole_integer;
  return whole <=> real;
}

bool is_missing_beside(Value value, Value other) {
  if (value.is_missing()) return true;
  if (value.tag != Tag::Text || !(other.is_number() || other.is_bool())) return false;
  std::string word(value.text());
  for (char& letter : word) {
    if ('A' <= letter && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return word == "null" || word == "na" || word == "n/a" || word == "nan";
}

Value bool_as_number(Value value) {
  return value.is_bool() ? Value(value.tag == Tag::True ? 1 : 0) : value;
}

bool same_item(Value a, Value b) { return (a.is_missing() && b.is_missing()) || equal(a, b); }

std::map<std::string_view, Value> members_of(Value record) {
  std::map<std::string_view, Value> members;
  for (std::uint32_t i = 0; i + 1 < record.size; i += 2) {
    members.emplace(record.items[i].text(), record.items[i + 1]);
  }
  return members;
}

}  // namespace

std::partial_ordering order(Value a, Value b) {
  if (a.tag == Tag::Int && b.tag == Tag::Int) return a.integer <=> b.integer;
  if (a.tag == Tag::Float && b.tag == Tag::Float) return a.real <=> b.real;
  if (a.tag == Tag::Int && b.tag == Tag::Float) return order_mixed(a.integer, b.real);
  if (a.tag == Tag::Float && b.tag == Tag::Int) return 0 <=> order_mixed(b.integer, a.real);
  if (a.tag == Tag::Text && b.tag == Tag::Text) return a.text() <=> b.text();
  return std::partial_ordering::unordered;
}

bool equal(Value a, Value b) {
  if (a.tag == Tag::Record && b.tag == Tag::Record) {
    return std::ranges::equal(members_of(a), members_of(b), [](const auto& x, const auto& y) {
      return x.first == y.first && same_item(x.second, y.second);
    });
  }
  if (a.tag == Tag::List && b.tag == Tag::List) {
    return std::equal(a.items, a.items + a.size, b.items, b.items + b.size, same_item);
  }
  return std::is_eq(order(bool_as_number(a), bool_as_number(b)));
}

bool unequal(Value a, Value b) {
  return !is_missing_beside(a, b) && !is_missing_beside(b, a) && !equal(a, b);
}

}  // namespace vigil::reference
