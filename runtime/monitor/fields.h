// The types of an emitted monitor's fields.
#ifndef VIGIL_MONITOR_FIELDS_H
#define VIGIL_MONITOR_FIELDS_H

#include <cstdint>
#include <optional>
#include <type_traits>

#include "value.h"

namespace vigil {

/// An integer, a float, or missing: a number whose type the specification does not declare.
struct Number : Value {
  constexpr Number() = default;

  template <class T, std::enable_if_t<std::is_arithmetic_v<T> && !std::is_same_v<T, bool>, int> = 0>
  constexpr Number(T number) : Value(number) {}  // NOLINT(google-explicit-constructor)
};

template <class T>
constexpr Value value_of(const std::optional<T>& field) {
  return field ? Value(*field) : Value();
}

constexpr std::int64_t integer_of(Value value) { return value.tag == Tag::Int ? value.integer : 0; }

}  // namespace vigil

#endif  // VIGIL_MONITOR_FIELDS_H
