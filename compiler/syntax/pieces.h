// Cuts a faulty sentence into words and whole conditions, and says what each could be meant as.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vigil/syntax/sentence_automaton.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {

struct Piece {
  struct Reading {
    Symbol symbol;
    std::string text;  ///< As a valid sentence spells it.
  };
  /// What it takes to leave the piece out.
  enum class Weight : std::uint8_t {
    Filler,
    Unknown,
    Keyword,
    Weighty,  ///< One of its readings must appear elsewhere.
    Fixed     ///< It stays: a condition, a number, a unit or an operator.
  };

  std::string text;
  Span span;
  std::vector<Reading> readings;  ///< The likeliest first.
  Weight weight = Weight::Unknown;
  bool is_english = false;  ///< A word of sentences, spelt correctly, and so hardly a field's name.

  [[nodiscard]] bool is_condition() const { return text.size() > 1 && text[0] == '{'; }
  /// Whether it is most likely a number or a const.
  [[nodiscard]] bool is_amount() const;
};

/// `constants` are the folded names of the file's consts.
std::vector<Piece> pieces_of(std::span<const Token> sentence, std::span<const std::string> keywords,
                             std::span<const std::string> constants);

}  // namespace vigil::syntax
