// Puts a syntax error into the user's words.
#pragma once

#include <span>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/continuations.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

Diagnostic explain(const Source& source, std::span<const Token> tokens, const Impasse& impasse);

/// Whether the first token is the likely start of a declaration: its keyword, first on a line,
/// followed by a name.
bool starts_declaration(const Source& source, std::span<const Token> tokens);

}  // namespace vigil::syntax
