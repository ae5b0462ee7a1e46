// Puts a syntax error into the user's words.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/continuations.h"
#include "vigil/syntax/slips.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

Diagnostic explain(const Source& source, std::span<const Token> tokens, const Impasse& impasse);

/// The token that does not fit, for a message.
std::string found_text(const Site& site);

/// `at_border` says that the declaration has ended where the error is.
std::optional<Diagnostic> unbalanced_bracket(const Site& site, bool at_border);

/// Whether the first token is the likely start of a declaration: its keyword, first on a line,
/// followed by a name.
bool starts_declaration(const Source& source, std::span<const Token> tokens);

}  // namespace vigil::syntax
