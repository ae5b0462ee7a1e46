// Syntax errors that are recognised on sight: other languages' spellings, misspelt keywords, and
// the parts of this language that do not work yet.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/continuations.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

/// A syntax error among its neighbours.
struct Site {
  std::span<const Token> tokens;  ///< From the start of the declaration to the End.
  std::size_t at;                 ///< The token that does not fit.
  const Impasse& expected;

  /// An End for any place outside the tokens.
  [[nodiscard]] const Token& operator[](std::size_t i) const {
    return i < tokens.size() ? tokens[i] : tokens.back();
  }
  [[nodiscard]] const Token& found() const { return tokens[at]; }
  [[nodiscard]] const Token& previous() const { return (*this)[at - 1]; }
  [[nodiscard]] bool allows(std::string_view phrase) const {
    return std::ranges::find(expected.phrases, phrase) != expected.phrases.end();
  }
  /// The innermost bracket that is still open.
  [[nodiscard]] std::optional<std::size_t> opener() const;
};

inline Site site_of(std::span<const Token> tokens, const Impasse& impasse) {
  return {tokens.subspan(impasse.declaration), impasse.token - impasse.declaration, impasse};
}

std::optional<Diagnostic> unsupported_feature(const Site& site);
std::optional<Diagnostic> foreign_symbol(const Site& site);
std::optional<Diagnostic> misspelt_word(const Site& site);

}  // namespace vigil::syntax
