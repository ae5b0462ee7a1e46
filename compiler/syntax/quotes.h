// The text that a quoted token stands for.
#pragma once

#include <string>
#include <string_view>

#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// A String's value; a name without backticks, and without a Member's dot; Python without its
/// dollar signs.
std::string unquoted(const Token& token);

/// Where the byte at `offset` in a String's value is written; past the end, the closing quote.
Span place_within(const Token& string, std::size_t offset);

}  // namespace vigil::syntax
