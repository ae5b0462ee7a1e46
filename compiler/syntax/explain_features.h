// Puts a syntax error in a feature's head or clauses into the user's words.
#pragma once

#include <optional>
#include <span>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/slips.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// Nothing if the error is no different from one outside a feature. `file` has all the tokens.
std::optional<Diagnostic> explain_feature(const Source& source, std::span<const Token> file,
                                          const Site& site);

}  // namespace vigil::syntax
