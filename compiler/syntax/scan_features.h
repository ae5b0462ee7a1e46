// Finds the features in a text. Their words are keywords only where a declaration starts.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/syntax/scan_claims.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

inline constexpr std::array<std::string_view, 7> kClauseWords{
    "rank", "provides", "needs", "excludes", "when", "uses", "implementation"};

bool is_clause_word(std::string_view word);

/// Marks `resource`, `feature`, a feature's braces, and the word that starts each of its clauses.
void settle_features(std::vector<Token>& tokens, const Source& source, Layout layout,
                     const ClaimTypes& types);

}  // namespace vigil::syntax
