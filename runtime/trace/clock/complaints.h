// Says what is wrong with a time that could not be read, and what would mend it.
#pragma once

#include <string>
#include <string_view>

namespace vigil::trace {

/// Sorting such a trace would put its second day before its first.
inline constexpr std::string_view kMidnightAdvice =
    "if the trace crosses midnight, give the clock a date as well";

/// For text in the clock's `field` that is neither a number nor ISO 8601.
std::string complain_of_time(std::string_view text, std::string_view field);

}  // namespace vigil::trace
