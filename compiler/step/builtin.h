// The functions of runtime/monitor that step IR may call.
#pragma once

#include <cstdint>
#include <string_view>

/// X(logic::Op, function in namespace vigil). Each takes Values, and gives a Value or a bool.
#define VIGIL_OPERATORS(X)       \
  X(Has, has)                    \
  X(Truth, truth)                \
  X(Equal, equal)                \
  X(NotEqual, not_equal)         \
  X(Less, less)                  \
  X(LessEqual, less_equal)       \
  X(Greater, greater)            \
  X(GreaterEqual, greater_equal) \
  X(Add, add)                    \
  X(Subtract, subtract)          \
  X(Multiply, multiply)          \
  X(Divide, divide)              \
  X(Remainder, modulo)           \
  X(Negate, negate)              \
  X(Abs, absolute)               \
  X(Min, minimum)                \
  X(Max, maximum)                \
  X(Sqrt, square_root)           \
  X(Floor, round_down)           \
  X(Ceil, round_up)              \
  X(Pow, power)                  \
  X(Index, item)                 \
  X(Member, member)              \
  X(Len, length)                 \
  X(In, is_in)                   \
  X(Contains, contains)          \
  X(StartsWith, starts_with)     \
  X(EndsWith, ends_with)         \
  X(Number, number_in)           \
  X(Dist, distance)              \
  X(Norm, norm)

/// Those for text alone spare a monitor the code for numbers.
#define VIGIL_BUILTINS(X)         \
  X(SameText, same_text)          \
  X(OtherText, other_text)        \
  X(TextBefore, text_before)      \
  X(TextNotAfter, text_not_after) \
  X(HasSubstring, has_substring)  \
  X(IsNumber, is_number)          \
  X(ItemCount, item_count)        \
  VIGIL_OPERATORS(X)

namespace vigil::step {

enum class Builtin : std::uint8_t {
#define VIGIL_ENUMERATOR(name, function) name,
  VIGIL_BUILTINS(VIGIL_ENUMERATOR)
#undef VIGIL_ENUMERATOR
};

constexpr std::string_view function_name(Builtin builtin) {
  switch (builtin) {
#define VIGIL_NAME(name, function) \
  case Builtin::name: return #function;
    VIGIL_BUILTINS(VIGIL_NAME)
#undef VIGIL_NAME
  }
  return {};
}

}  // namespace vigil::step
