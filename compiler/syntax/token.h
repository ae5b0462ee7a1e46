// The words and symbols of a specification, free of ANTLR.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "vigil/diagnostics/source.h"

namespace vigil::syntax {

struct Token {
  enum class Kind : std::uint8_t {
    Word,      ///< Can be a name.
    Operator,  ///< A word that cannot, such as `until`.
    Window,    ///< A word such as `count`, before an interval.
    Quoted,    ///< In backticks.
    Member,    ///< `.name`
    Number,
    String,
    Boolean,
    Symbol,
    Invalid,
    End
  };
  Kind kind = Kind::End;
  std::size_t type = 0;  ///< The grammar's number for it.
  std::string text;      ///< As written, but with one space between the words of a name.
  Span span;

  [[nodiscard]] bool opens() const { return text == "(" || text == "[" || text == "{"; }
  [[nodiscard]] bool closes() const { return text == ")" || text == "]" || text == "}"; }
};

}  // namespace vigil::syntax
