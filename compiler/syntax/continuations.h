// Where the tokens leave the grammar, and what could have come there.
//
// ANTLR's own errors are found some way past the fault, and forget the optional words that it had
// skipped. So this follows every path through the grammar's automaton at once, token by token.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/syntax/token.h"

namespace antlr4 {
class Parser;
}

namespace vigil::syntax {

struct Impasse {
  std::size_t token = 0;        ///< The first that no valid text has at its place.
  std::size_t declaration = 0;  ///< The first token of the declaration that it is in.
  /// The keywords and symbols that could stand there, each with those that must follow it:
  /// `in response`. Operators and the tokens that start an operand are left to the flags.
  std::vector<std::string> phrases;
  bool operand = false;
  bool infix = false;
  bool name = false;
  bool number = false;
  bool amount = false;  ///< A count or a probability.
  bool string = false;
  bool unit = false;
  bool type = false;
  bool claim = false;  ///< The start of a ParTraP property.
  bool event = false;
};

/// Nothing if `tokens`, the last of which is an End, match the grammar's rule number `rule`.
std::optional<Impasse> find_impasse(const antlr4::Parser& parser, std::size_t rule,
                                    std::span<const Token> tokens);

}  // namespace vigil::syntax
