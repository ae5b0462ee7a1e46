// Splits text into the tokens that the parser sees.
#pragma once

#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// The text must have been decoded. The last token is an End.
std::vector<Token> scan(const Source& source, Layout layout);

}  // namespace vigil::syntax
