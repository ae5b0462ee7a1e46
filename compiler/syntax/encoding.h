// Brings a specification's bytes to UTF-8.
#pragma once

#include <optional>

#include "vigil/diagnostics/diagnostic.h"

namespace vigil::syntax {

/// Converts UTF-16 that has a byte order mark, and drops the mark. Gives an error unless the result
/// is well-formed UTF-8.
std::optional<Diagnostic> decode(Source& source);

}  // namespace vigil::syntax
