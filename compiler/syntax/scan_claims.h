// Finds the ParTraP in a text, and settles what its words are there.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// The grammar's numbers for the tokens that are made here.
struct ClaimTypes {
  std::size_t name;
  std::size_t count;
  std::size_t bare_claim;
  std::size_t semicolon;
  std::size_t equiv;
  std::map<std::string_view, std::size_t> keywords = {};
};

/// Marks the keywords of claims, `extern` and imports, and makes each other word in a claim a name.
/// Adds the `property` and the `;` that an entry of a `.partrap` file leaves out.
std::vector<Token> settle_claims(std::vector<Token> tokens, const Source& source, Layout layout,
                                 const ClaimTypes& types);

/// Whether the tokens, up to the first terminator, have words that only make sense as ParTraP.
bool reads_as_claim(std::span<const Token> tokens);

}  // namespace vigil::syntax
