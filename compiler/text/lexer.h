// Splits the text of automata into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/diagnostics/source.h"

namespace vigil::text {

struct Token {
  enum class Kind : std::uint8_t {
    Word,
    Number,
    String,
    Wire,
    Register,
    Queue,
    Tag,
    Braced,  ///< Text in the specification language.
    Symbol,  ///< A `{` is one only at the end of a line.
    Break,   ///< The end of a line that has tokens.
    End,
  };
  Kind kind;
  Span span;
  std::string text = {};  ///< Without its sigil, quotes or braces.
};

/// Fails with a Mistake. The version is checked first, since another may have other tokens, and
/// its line is left out.
std::vector<Token> tokens_of(const Source& source);

}  // namespace vigil::text
