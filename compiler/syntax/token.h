// The words and symbols of a specification, free of ANTLR.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "vigil/diagnostics/source.h"

namespace vigil::syntax {

/// What a text consists of.
enum class Layout : std::uint8_t {
  Declarations,  ///< A `.vigil` file.
  Entries,       ///< A `.partrap` file: also `Name : property`, and any `;` may be left out.
  Bare,          ///< `-e`: it may end in a sentence, a formula or a claim that has no name.
};

struct Token {
  enum class Kind : std::uint8_t {
    Word,      ///< Can be a name.
    Operator,  ///< A word that cannot, such as `until`.
    Window,    ///< A word such as `count`, before an interval.
    Keyword,   ///< A word that is reserved only where it stands, such as ParTraP's `after`.
    Quoted,    ///< In backticks.
    Member,    ///< `.name`
    Number,
    String,
    Boolean,
    Python,  ///< With its dollar signs.
    Symbol,
    Invalid,
    End
  };
  Kind kind = Kind::End;
  std::size_t type = 0;     ///< The grammar's number for it.
  std::string text;         ///< As written, but with one space between the words of a name.
  Span span;                ///< Empty for one that the text only implies.
  bool in_claim = false;    ///< It is in the body of a ParTraP property.
  bool in_feature = false;  ///< It follows a feature's `{`, up to its `}`.

  [[nodiscard]] bool is_keyword(std::string_view word) const {
    return kind == Kind::Keyword && text == word;
  }
  [[nodiscard]] bool is_terminator() const { return text == ";" || text == "."; }
  /// The braces of a feature are keywords, and no brackets.
  [[nodiscard]] bool is_feature_brace() const { return is_keyword("{") || is_keyword("}"); }
  /// Whether a declaration or a clause starts after it.
  [[nodiscard]] bool ends_entry() const { return is_terminator() || is_feature_brace(); }
  [[nodiscard]] bool opens() const {
    return kind != Kind::Keyword && (text == "(" || text == "[" || text == "{");
  }
  [[nodiscard]] bool closes() const {
    return kind != Kind::Keyword && (text == ")" || text == "]" || text == "}");
  }
};

}  // namespace vigil::syntax
