// Sets a member of an emitted Row to a value that a reader has held to the field's type.
#pragma once

#include <optional>
#include <type_traits>

#include "vigil/monitor/fields.h"

namespace vigil::program {

inline void assign(bool& field, Value value) { field = value.tag == Tag::True; }
inline void assign(Value& field, Value value) { field = value; }

template <class T>
void assign(std::optional<T>& field, Value value) {
  if (value.is_missing()) return;
  if constexpr (std::is_same_v<T, bool>) {
    field = value.tag == Tag::True;
  } else if constexpr (std::is_integral_v<T>) {
    field = static_cast<T>(value.integer);
  } else if constexpr (std::is_floating_point_v<T>) {
    field = static_cast<T>(value.real);
  } else if constexpr (std::is_enum_v<T>) {
    std::underlying_type_t<T> choice = 0;
    while (name_of(T{choice}) != value.text()) ++choice;
    field = T{choice};
  } else {
    field = value.text();
  }
}

}  // namespace vigil::program
