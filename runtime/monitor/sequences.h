// Functions of texts, lists and records.
#ifndef VIGIL_MONITOR_SEQUENCES_H
#define VIGIL_MONITOR_SEQUENCES_H

#include <cstdint>
#include <string_view>

#include "arithmetic.h"
#include "compare.h"
#include "value.h"

namespace vigil {

inline Value item(Value list, Value position) {
  const Value whole = round_down(position);
  if (list.tag != Tag::List || whole.tag != Tag::Int || !equal(whole, position)) return {};
  return whole.integer >= 0 && whole.integer < list.size ? list.items[whole.integer] : Value();
}

constexpr Value member(Value record, Value key) {
  if (record.tag != Tag::Record) return {};
  for (std::uint32_t i = 0; i + 1 < record.size; i += 2) {
    if (equal(record.items[i], key)) return record.items[i + 1];
  }
  return {};
}

/// A list's items, or a text's code points.
constexpr Value length(Value a) {
  if (a.tag == Tag::List) return a.size;
  if (a.tag != Tag::Text) return {};
  std::int64_t count = 0;
  for (const char byte : a.text()) count += (byte & 0xC0) == 0x80 ? 0 : 1;
  return count;
}

/// What is no list has none.
constexpr Value item_count(Value a) { return a.tag == Tag::List ? a.size : 0; }

constexpr bool is_in(Value a, Value list) {
  if (list.tag != Tag::List) return false;
  for (std::uint32_t i = 0; i < list.size; ++i) {
    if (equal(a, list.items[i])) return true;
  }
  return false;
}

/// `less` and `less_equal` where each side is text or missing.
constexpr bool text_before(Value a, Value b) { return has(a) && has(b) && a.text() < b.text(); }
constexpr bool text_not_after(Value a, Value b) { return has(a) && has(b) && a.text() <= b.text(); }

constexpr bool has_substring(Value whole, Value part) {
  return whole.tag == Tag::Text && part.tag == Tag::Text &&
         whole.text().find(part.text()) != std::string_view::npos;
}

constexpr bool contains(Value whole, Value part) {
  return has_substring(whole, part) || is_in(part, whole);
}

constexpr bool starts_with(Value whole, Value part) {
  return whole.tag == Tag::Text && part.tag == Tag::Text && whole.size >= part.size &&
         std::string_view(whole.chars, part.size) == part.text();
}

constexpr bool ends_with(Value whole, Value part) {
  return whole.tag == Tag::Text && part.tag == Tag::Text && whole.size >= part.size &&
         std::string_view(whole.chars + (whole.size - part.size), part.size) == part.text();
}

inline Value distance(Value p, Value q) {
  if (p.tag != Tag::List || q.tag != Tag::List || p.size != q.size) return {};
  double sum = 0;
  for (std::uint32_t i = 0; i < p.size; ++i) {
    const double side = detail::real(p.items[i]) - detail::real(q.items[i]);
    sum += side * side;
  }
  return square_root(sum);
}

inline Value norm(Value p) {
  if (p.tag != Tag::List) return {};
  double sum = 0;
  for (std::uint32_t i = 0; i < p.size; ++i) {
    sum += detail::real(p.items[i]) * detail::real(p.items[i]);
  }
  return square_root(sum);
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_SEQUENCES_H
