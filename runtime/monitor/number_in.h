// Reads a text as a number, for `number` and for an `extract` that is used as one.
#ifndef VIGIL_MONITOR_NUMBER_IN_H
#define VIGIL_MONITOR_NUMBER_IN_H

#include <charconv>
#include <cstdint>
#include <string_view>

#include "value.h"

namespace vigil {

/// Missing unless the whole text is a decimal number, with an optional sign and exponent, that is
/// within a double's range.
inline Value number_in(Value value) {
  if (value.tag != Tag::Text) return {};
  const char* first = value.chars;
  const char* const end = first + value.size;
  const char* const digits = first + (first != end && (*first == '+' || *first == '-') ? 1 : 0);
  // This keeps out `inf`, `nan` and a second sign.
  if (digits == end || (*digits != '.' && (*digits < '0' || *digits > '9'))) return {};
  if (*first == '+') ++first;

  const auto reads_as = [&](auto& number) {
    const std::from_chars_result read = std::from_chars(first, end, number);
    return read.ec == std::errc() && read.ptr == end;
  };
  std::int64_t whole = 0;
  if (reads_as(whole)) return whole;
  double real = 0;
  return reads_as(real) ? Value(real) : Value();
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_NUMBER_IN_H
