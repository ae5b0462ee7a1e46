// The types of a function's parameters and result, and how a value comes to have one.
#ifndef VIGIL_MONITOR_VALUE_TYPE_H
#define VIGIL_MONITOR_VALUE_TYPE_H

#include <cstdint>

#include "value.h"

namespace vigil {

enum class ValueType : std::uint8_t { Any, Bool, Int, Float, Number, Text, List };

/// With its article, for a message.
constexpr const char* describe(ValueType type) {
  switch (type) {
    case ValueType::Any: break;
    case ValueType::Bool: return "a bool";
    case ValueType::Int: return "an int";
    case ValueType::Float: return "a float";
    case ValueType::Number: return "a number";
    case ValueType::Text: return "a string";
    case ValueType::List: return "a list";
  }
  return "a value";
}

/// Makes an int a float, or a whole float an int, if the type asks for it. False if the value is
/// then not of the type; one that is missing is only of the type Any.
constexpr bool convert_argument(ValueType type, Value& value) {
  constexpr double kIntLimit = 0x1p63;
  switch (type) {
    case ValueType::Any: return true;
    case ValueType::Bool: return value.is_bool();
    case ValueType::Int:
      if (value.tag == Tag::Float && value.real >= -kIntLimit && value.real < kIntLimit) {
        const auto whole = static_cast<std::int64_t>(value.real);
        const auto back = static_cast<double>(whole);
        if (back <= value.real && back >= value.real) value = whole;
      }
      return value.tag == Tag::Int;
    case ValueType::Float:
      if (value.tag == Tag::Int) value = static_cast<double>(value.integer);
      return value.tag == Tag::Float;
    case ValueType::Number: return value.is_number();
    case ValueType::Text: return value.tag == Tag::Text;
    case ValueType::List: return value.tag == Tag::List;
  }
  return false;
}

/// The same, but a result may be missing, and bools and numbers convert as they do in C.
constexpr bool convert_result(ValueType type, Value& value) {
  if (value.is_missing() || type == ValueType::Any) return true;
  if (type == ValueType::Bool && value.is_number()) {
    value = value.tag == Tag::Int ? value.integer != 0 : value.real < 0 || value.real > 0;
  } else if (type != ValueType::Bool && value.is_bool()) {
    value = value.tag == Tag::True ? 1 : 0;
  }
  return convert_argument(type, value);
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_VALUE_TYPE_H
