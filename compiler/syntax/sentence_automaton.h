// The grammar of sentences as a finite automaton, in which a whole condition is one symbol.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace antlr4 {
class Parser;
}

namespace vigil::syntax {

struct Symbol {
  enum class Kind : std::uint8_t { Keyword, Condition, Number, Constant, Unit };
  Kind kind = Kind::Keyword;
  std::string text;  ///< Of a Keyword, which may be punctuation.
};

/// It starts in state 0, and is not deterministic.
struct SentenceAutomaton {
  struct Edge {
    Symbol symbol;
    std::size_t target;
  };
  struct State {
    std::vector<Edge> edges;
    bool accepts = false;
  };
  std::vector<State> states;
  std::vector<std::string> keywords;  ///< Sorted.
};

SentenceAutomaton sentence_automaton(const antlr4::Parser& parser);

/// What a suggestion is made from, and checked by.
struct Grammar {
  SentenceAutomaton automaton;
  bool (*is_sentence)(const std::string& text);  ///< Given it with its full stop.
};

}  // namespace vigil::syntax
