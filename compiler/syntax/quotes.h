// The text that a quoted token stands for.
#pragma once

#include <string>
#include <string_view>

#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// A String's value; a name without backticks, and without a Member's dot.
std::string unquoted(const Token& token);

}  // namespace vigil::syntax
