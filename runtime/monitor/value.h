// A field's value on one row, whose type is known only at run time.
#ifndef VIGIL_MONITOR_VALUE_H
#define VIGIL_MONITOR_VALUE_H

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace vigil {

enum class Tag : std::uint8_t { Missing, False, True, Int, Float, Text, List, Record };

/// Owns nothing: text and items belong to whoever made the value. A Float is never NaN, since NaN
/// is missing. A Record's items alternate between a key, as Text, and its value.
struct Value {
  Tag tag = Tag::Missing;
  std::uint32_t size = 0;  ///< Bytes of a Text; items of a List or Record.
  union {
    std::int64_t integer = 0;
    double real;
    const char* chars;
    const Value* items;
  };

  constexpr Value() = default;

  // Implicit, so that a host can write `row.latency = 12.5`.
  // NOLINTBEGIN(google-explicit-constructor)
  template <class T, std::enable_if_t<std::is_same_v<T, bool>, int> = 0>
  constexpr Value(T truth) : tag(truth ? Tag::True : Tag::False) {}

  template <class T, std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, int> = 0>
  constexpr Value(T number) : tag(Tag::Int), integer(static_cast<std::int64_t>(number)) {
    if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::int64_t)) {
      if (integer < 0) *this = Value(static_cast<double>(number));
    }
  }

  template <class T, std::enable_if_t<std::is_floating_point_v<T>, int> = 0>
  constexpr Value(T number)
      : tag(__builtin_isnan(number) ? Tag::Missing : Tag::Float),
        real(static_cast<double>(number)) {}

  constexpr Value(std::string_view text)
      : tag(Tag::Text), size(static_cast<std::uint32_t>(text.size())), chars(text.data()) {}

  constexpr Value(const char* text) : Value(text ? Value(std::string_view(text)) : Value()) {}
  // NOLINTEND(google-explicit-constructor)

  static constexpr Value list(const Value* first, std::size_t count) {
    return {Tag::List, first, count};
  }
  static constexpr Value record(const Value* keys_and_values, std::size_t count) {
    return {Tag::Record, keys_and_values, count};
  }

  [[nodiscard]] constexpr bool is_missing() const { return tag == Tag::Missing; }
  [[nodiscard]] constexpr bool is_bool() const { return tag == Tag::False || tag == Tag::True; }
  [[nodiscard]] constexpr bool is_number() const { return tag == Tag::Int || tag == Tag::Float; }
  [[nodiscard]] constexpr bool has_items() const { return tag == Tag::List || tag == Tag::Record; }

  /// Requires Tag::Text.
  [[nodiscard]] constexpr std::string_view text() const { return {chars, size}; }

 private:
  constexpr Value(Tag kind, const Value* first, std::size_t count)
      : tag(kind), size(static_cast<std::uint32_t>(count)), items(first) {}
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_VALUE_H
