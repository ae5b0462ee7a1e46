// Puts a syntax error in ParTraP into the user's words.
#pragma once

#include <optional>
#include <span>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/slips.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// Nothing unless the error is in a `property`, or in ParTraP that stands where it cannot.
std::optional<Diagnostic> explain_claim(const Site& site);

/// For an event, of two tokens or more, that stands where a property must.
Diagnostic event_is_no_claim(std::span<const Token> event);

}  // namespace vigil::syntax
