// Calls a function that the host supplies for an `extern`.
#ifndef VIGIL_MONITOR_EXTERN_CALL_H
#define VIGIL_MONITOR_EXTERN_CALL_H

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#if defined(__cpp_exceptions)
#include <exception>
#endif

#include "fields.h"
#include "value_type.h"

namespace vigil {

/// A list, or missing. It owns nothing.
struct List : Value {
  constexpr List() = default;
  constexpr List(const Value* first, std::size_t count) : Value(list(first, count)) {}

  [[nodiscard]] constexpr const Value* begin() const { return tag == Tag::List ? items : nullptr; }
  [[nodiscard]] constexpr const Value* end() const { return begin() + size; }
};

/// Stands for an Answer where there is no heap, and so no result that points to anything.
struct ScalarAnswer {
  static constexpr Value own(Value result) { return result; }
  static constexpr bool fail(std::initializer_list<std::string_view> /*words*/) { return false; }
  static constexpr std::string_view fault() { return "an extern function failed"; }
};

/// Converts what a function gave, and makes it the result.
template <class AnyAnswer>
bool accept_result(std::string_view name, ValueType type, Value given, Value& result,
                   AnyAnswer& answer) {
  if (!convert_result(type, given)) {
    return answer.fail({name, " gave a value that is not ", describe(type)});
  }
  result = answer.own(given);
  return true;
}

/// Returns `call()`, or fails if that throws: a monitor is not whole in the middle of a row.
template <class AnyAnswer, class Call>
bool catching([[maybe_unused]] std::string_view name, [[maybe_unused]] AnyAnswer& answer,
              Call call) {
#if defined(__cpp_exceptions)
  try {
    return call();
  } catch (const std::exception& error) {
    return answer.fail({name, " threw an exception: ", error.what()});
  } catch (...) {
    return answer.fail({name, " threw an exception"});
  }
#else
  return call();
#endif
}

namespace native {

template <class T>
constexpr ValueType type_of() {
  if (std::is_same_v<T, Value>) return ValueType::Any;
  if (std::is_same_v<T, bool>) return ValueType::Bool;
  if (std::is_same_v<T, std::int64_t>) return ValueType::Int;
  if (std::is_same_v<T, double>) return ValueType::Float;
  if (std::is_same_v<T, Number>) return ValueType::Number;
  return std::is_same_v<T, List> ? ValueType::List : ValueType::Text;
}

/// Requires a value of the type.
template <class T>
constexpr T from(Value value) {
  if constexpr (type_of<T>() == ValueType::Bool) {
    return value.tag == Tag::True;
  } else if constexpr (type_of<T>() == ValueType::Int) {
    return value.integer;
  } else if constexpr (type_of<T>() == ValueType::Float) {
    return value.real;
  } else if constexpr (type_of<T>() == ValueType::Text) {
    return value.text();
  } else {
    T typed;
    static_cast<Value&>(typed) = value;
    return typed;
  }
}

template <class T>
constexpr Value to_value(const T& result) {
  if constexpr (type_of<T>() == ValueType::Text) {
    return result ? Value(std::string_view(*result)) : Value();
  } else {
    return result;
  }
}

template <class Result, class... Parameters, std::size_t... kPositions, class AnyAnswer>
bool call(std::string_view name, Result (*function)(Parameters...),
          std::index_sequence<kPositions...> /*positions*/, [[maybe_unused]] const Value* given,
          Value& result, AnyAnswer& answer) {
  [[maybe_unused]] Value arguments[] = {given[kPositions]..., Value()};
  if (!(convert_argument(type_of<Parameters>(), arguments[kPositions]) && ...)) return true;
  return catching(name, answer, [&] {
    const Result returned = function(from<Parameters>(arguments[kPositions])...);
    return accept_result(name, type_of<Result>(), to_value(returned), result, answer);
  });
}

}  // namespace native

/// As a Callable does. The function is not called unless each argument is of its parameter's type.
template <class Result, class... Parameters, class AnyAnswer>
bool call_extern(std::string_view name, Result (*function)(Parameters...),
                 std::initializer_list<Value> arguments, Value& result, AnyAnswer& answer) {
  return native::call(name, function, std::index_sequence_for<Parameters...>(), arguments.begin(),
                      result, answer);
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_EXTERN_CALL_H
