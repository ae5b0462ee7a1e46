#include "vigil/syntax/pieces.h"

#include <algorithm>

#include "vigil/syntax/lexicon.h"
#include "vigil/syntax/quotes.h"
#include "vigil/syntax/spellings.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

using Weight = Piece::Weight;

/// How many tokens the braces at the start enclose, themselves included; 0 if there are none.
std::size_t size_of_condition(std::span<const Token> tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size() && tokens[0].text == "{"; ++i) {
    if (tokens[i].text == "{") ++depth;
    if (tokens[i].text == "}" && --depth == 0) return i + 1;
  }
  return 0;
}

Piece fixed(Symbol::Kind kind, std::span<const Token> tokens) {
  Piece piece{{}, {tokens.front().span.begin, tokens.front().span.begin}, {}, Weight::Fixed};
  for (const Token& token : tokens) {
    piece.text += (token.span.begin > piece.span.end ? " " : "") + token.text;
    piece.span.end = token.span.end;
  }
  piece.readings.push_back({{kind}, piece.text});
  return piece;
}

/// The nearest keyword, and the next nearest: `withn` is as close to `with` as to `within`.
std::vector<std::string> misspelt(const std::string& word, std::span<const std::string> keywords) {
  std::vector<std::string> meant;
  if (word.size() < 2 || word.find('_') != std::string::npos) return meant;
  std::vector<std::string> others(keywords.begin(), keywords.end());
  while (meant.size() < 2) {
    const std::optional<std::string> nearest = trace::nearest_name(word, others);
    if (!nearest) break;
    meant.push_back(*nearest);
    std::erase(others, *nearest);
  }
  return meant;
}

std::string lower_case(const Token& token) {
  if (token.kind == Token::Kind::Symbol) return token.text;
  return token.text.ends_with("t\u2019s") ? "it's" : trace::fold_name(token.text);
}

Piece word(const Token& token, std::span<const std::string> keywords, const Piece& previous) {
  Piece piece{token.text, token.span};
  const std::string word = lower_case(token);
  const bool is_keyword = std::ranges::binary_search(keywords, word);
  const std::optional<std::string> digits = digits_for(word);
  std::vector<std::string> meant = synonyms_of(word, previous.text);
  if (is_keyword) meant.insert(meant.begin(), word);

  piece.is_english = !meant.empty() || digits || is_filler(word) || is_weighty(word);
  const bool stands_as_unit = !piece.is_english && previous.is_amount();
  const auto unit = stands_as_unit ? unit_meant_by(token.text) : std::nullopt;
  if (!piece.is_english) meant = misspelt(word, keywords);
  for (const std::string& keyword : meant)
    piece.readings.push_back({{Symbol::Kind::Keyword, keyword}, keyword});
  if (unit) piece.readings.push_back({{Symbol::Kind::Unit}, *unit});
  if (digits) piece.readings.push_back({{Symbol::Kind::Number}, *digits});

  const bool is_word = token.kind == Token::Kind::Word || token.kind == Token::Kind::Operator;
  if (is_filler(word)) {
    piece.weight = Weight::Filler;
  } else if (is_weighty(word) || (!is_keyword && std::ranges::any_of(meant, is_weighty))) {
    piece.weight = Weight::Weighty;
  } else if (!is_word || digits || stands_as_unit) {
    piece.weight = Weight::Fixed;
  } else if (!meant.empty()) {
    piece.weight = Weight::Keyword;
  }
  return piece;
}

}  // namespace

bool Piece::is_amount() const {
  const Symbol::Kind likeliest = readings.empty() ? Symbol::Kind::Keyword : readings[0].symbol.kind;
  return likeliest == Symbol::Kind::Number || likeliest == Symbol::Kind::Constant;
}

std::vector<Piece> pieces_of(std::span<const Token> sentence, std::span<const std::string> keywords,
                             std::span<const std::string> constants) {
  std::vector<Piece> pieces;
  while (!sentence.empty()) {
    const Token& token = sentence.front();
    const Piece previous = pieces.empty() ? Piece() : pieces.back();
    const std::size_t braced = size_of_condition(sentence);
    const std::span<const Token> tokens = sentence.first(std::max<std::size_t>(braced, 1));
    const bool is_constant = token.text == "inf" || token.text == "\u221e" ||
                             std::ranges::count(constants, trace::fold_name(unquoted(token))) > 0;
    if (braced > 0) {
      pieces.push_back(fixed(Symbol::Kind::Condition, tokens));
    } else if (token.kind == Token::Kind::Number) {
      pieces.push_back(fixed(Symbol::Kind::Number, tokens));
    } else if (trace::parse_time_unit(token.text) && (previous.is_amount() || !is_constant)) {
      pieces.push_back(fixed(Symbol::Kind::Unit, tokens));
    } else if (is_constant) {
      pieces.push_back(fixed(Symbol::Kind::Constant, tokens));
    } else {
      pieces.push_back(word(token, keywords, previous));
    }
    const bool is_doubled =
        previous.text == token.text && token.text.size() > 1 && !previous.is_amount();
    if (is_doubled && !previous.readings.empty()) pieces.back().weight = Weight::Filler;
    sentence = sentence.subspan(tokens.size());
  }
  return pieces;
}

}  // namespace vigil::syntax
