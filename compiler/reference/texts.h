// Lower case, numbers in text, and regular expressions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vigil/monitor/value.h"

namespace vigil::reference {

/// By Unicode's simple mapping. Invalid bytes stay as they are.
std::string lowered(std::string_view text);

/// Missing if the text is no decimal number, or one out of a double's range.
Value number_spelled(std::string_view text);

struct Search {
  bool found = false;
  std::optional<std::string_view> first_group;  ///< A part of the text.
  bool gave_up = false;
};

/// By PCRE2's interpreter. An invalid byte counts as one character, U+001A.
Search search(std::string_view text, std::string_view pattern);

}  // namespace vigil::reference
