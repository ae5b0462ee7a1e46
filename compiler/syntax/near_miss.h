// Suggests the valid sentence that a faulty one is nearest to.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "vigil/diagnostics/source.h"
#include "vigil/syntax/repair.h"
#include "vigil/syntax/slips.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// Nothing unless the error is in the words of a sentence. What it gives parses, and has the user's
/// conditions and bounds. `file` is all of the tokens.
std::optional<std::string> nearest_sentence(const Source& source, std::span<const Token> file,
                                            const Site& site, bool bare, const Grammar& grammar);

}  // namespace vigil::syntax
