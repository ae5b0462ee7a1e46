#include "vigil/syntax/scan.h"

#include <VigilLexer.h>
#include <VigilParser.h>
#include <utf8proc.h>

#include <algorithm>
#include <map>
#include <string_view>

#include "vigil/syntax/among.h"
#include "vigil/syntax/keywords.h"
#include "vigil/syntax/scan_claims.h"
#include "vigil/syntax/scan_features.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/names.h"
#include "vigil/trace/utf8.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;
using Lexer = vigil_grammar::VigilLexer;
using Kind = Token::Kind;
using Keywords = std::map<std::string, std::size_t>;

bool is_connective(std::string_view word) { return is_among(word, {"and", "or", "not"}); }

bool is_operator_word(std::string_view word) {
  return is_connective(word) ||
         is_among(word, {"implies", "iff", "in", "always", "eventually", "historically", "once",
                         "next", "previous", "until", "since", "unless", "strictly"});
}

Kind kind_of(std::size_t type, std::string_view text) {
  switch (type) {
    case Lexer::ID: return Kind::Word;
    case Lexer::QUOTED: return Kind::Quoted;
    case Lexer::MEMBER: return Kind::Member;
    case Lexer::NUMBER: return Kind::Number;
    case Lexer::STRING: return Kind::String;
    case Lexer::BOOLEAN: return Kind::Boolean;
    case Lexer::PYTHON: return Kind::Python;
    case Lexer::INVALID: return Kind::Invalid;
    case Lexer::ITS: return Kind::Operator;
    default:
      if (is_operator_word(text)) return Kind::Operator;
      return text[0] >= 'a' && text[0] <= 'z' ? Kind::Word : Kind::Symbol;
  }
}

/// Narrows a name that holds something other than letters, marks and digits to that character.
void reject_non_letters(Token& token) {
  const std::string_view text = token.text;
  for (std::uint32_t i = 0; i < text.size();) {
    const trace::CodePoint point = trace::first_code_point(text.substr(i));
    const auto size = static_cast<std::uint32_t>(point.size);
    if (size > 1 && !is_among({utf8proc_category_string(point.value), 1}, {"L", "M", "N"})) {
      token = {Kind::Invalid, Lexer::INVALID, std::string(text.substr(i, size)),
               Span{token.span.begin + i, token.span.begin + i + size}};
      return;
    }
    i += size;
  }
}

std::vector<Token> read_tokens(Lexer& lexer, const Source& source) {
  // ANTLR counts characters, and a Span bytes.
  std::size_t characters = 0;
  std::uint32_t bytes = 0;
  const auto offset_of = [&](std::size_t character) {
    for (; characters < character; ++characters) {
      bytes += static_cast<std::uint32_t>(
          trace::first_code_point(std::string_view(source.text).substr(bytes)).size);
    }
    return bytes;
  };

  std::vector<Token> tokens;
  for (auto read = lexer.nextToken(); read->getType() != Lexer::EOF; read = lexer.nextToken()) {
    const Span span{offset_of(read->getStartIndex()), offset_of(read->getStopIndex() + 1)};
    Token token{kind_of(read->getType(), source[span]), read->getType(), std::string(source[span]),
                span};
    if (token.kind == Kind::Word || (token.kind == Kind::Member && token.text[1] != '`')) {
      reject_non_letters(token);
    }
    tokens.push_back(std::move(token));
  }
  tokens.push_back({Kind::End, Lexer::EOF, "", {bytes, bytes}});
  return tokens;
}

Keywords keywords_of(const Lexer& lexer) {
  Keywords keywords;
  const auto& vocabulary = lexer.getVocabulary();
  for (std::size_t type = 1; type <= vocabulary.getMaxTokenType(); ++type) {
    const std::string quoted(vocabulary.getLiteralName(type));
    if (!quoted.empty()) keywords[quoted.substr(1, quoted.size() - 2)] = type;
  }
  return keywords;
}

/// Whether an operator's word stands where no operator can, as in `next > 3` or `has(in)`.
bool serves_as_name(std::string_view before, const Token& token, const Token& after) {
  if (token.type == Lexer::ITS) return false;
  if (after.text == ":") return true;
  if (is_connective(token.text)) return false;
  return after.kind == Kind::Member || (before == "(" && after.text == ")") ||
         (token.text == "in" && after.text == "}") ||
         is_among(after.text, {"=", "==", "<", ">", "+", "*", "/", "%"}) ||
         after.type == Lexer::NE || after.type == Lexer::LE || after.type == Lexer::GE;
}

void settle_words(std::vector<Token>& tokens, const Keywords& keywords) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    Token& token = tokens[i];
    const Token& after = tokens[i + 1];
    const std::string_view before = i > 0 ? std::string_view(tokens[i - 1].text) : "";
    if (token.kind == Kind::Operator && serves_as_name(before, token, after)) {
      token.kind = Kind::Word;
      token.type = Lexer::ID;
    } else if (token.type != Lexer::ID) {
      continue;
    } else if (trace::parse_time_unit(token.text)) {
      token.type = vigil_grammar::VigilParser::UNIT;
    } else if (is_among(token.text, {"Globally", "Before", "After", "Between", "It", "If"})) {
      token.type = keywords.at(trace::fold_name(token.text));
    } else if (token.text == "Once" && after.text == "{") {
      token.type = keywords.at("once");
    } else if (token.text == "newer") {  // PSPWizard's misprint.
      token.type = keywords.at("never");
    }
  }
}

/// For each token, whether it stands in braces that are closed. Joining the words after a brace
/// that is left open would move the error far from its cause.
std::vector<bool> find_braced(const std::vector<Token>& tokens) {
  std::vector<bool> braced(tokens.size());
  std::optional<std::size_t> opening;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is_feature_brace()) {
      opening.reset();
      continue;
    }
    if (tokens[i].text == "{") opening = i;
    if (tokens[i].text == "}" && opening) {
      for (std::size_t j = *opening; j < i; ++j) braced[j] = true;
    }
    if (is_among(tokens[i].text, {"}", ";", "."})) opening.reset();
  }
  return braced;
}

/// `{a AND b}` is a mistake to report, not the name of a field.
bool can_join(const Token& token) {
  return (token.kind == Kind::Word || (token.kind == Kind::Member && token.text[1] != '`')) &&
         !is_connective(trace::fold_name(token.text));
}

std::vector<Token> join_braced_words(std::vector<Token> tokens) {
  const std::vector<bool> braced = find_braced(tokens);
  std::vector<Token> joined;
  bool in_name = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    const bool is_digits = token.kind == Kind::Number &&
                           token.text.find_first_not_of("0123456789") == std::string::npos;
    if (in_name && (is_digits || (token.kind == Kind::Word && can_join(token)))) {
      Token& name = joined.back();
      name.text += (name.span.end == token.span.begin ? "" : " ") + token.text;
      name.span.end = token.span.end;
      if (name.kind == Kind::Word) name.type = Lexer::ID;
    } else {
      in_name = braced[i] && can_join(token) && joined.back().kind != Kind::Number;
      joined.push_back(std::move(token));
    }
  }
  return joined;
}

/// Whether the brackets that open at `first` hold an interval, and not an index or arguments.
bool opens_interval(const std::vector<Token>& tokens, std::size_t first) {
  if (!is_among(tokens[first].text, {"[", "("})) return false;
  bool has_comma = false;
  for (std::size_t i = first + 1; i + 1 < tokens.size() && !tokens[i].opens(); ++i) {
    has_comma = has_comma || tokens[i].text == ",";
    if (tokens[i].closes()) {
      const bool has_square = tokens[first].text == "[" || tokens[i].text == "]";
      return tokens[i + 1].text == "(" || (has_comma && has_square);
    }
  }
  return false;
}

void mark_windows(std::vector<Token>& tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (is_among(tokens[i].text,
                 {"count", "sum", "min", "max", "avg", "excess_runs", "excess_rows"}) &&
        opens_interval(tokens, i + 1)) {
      tokens[i].kind = Kind::Window;
      tokens[i].type = vigil_grammar::VigilParser::WINDOW;
    }
  }
}

ClaimTypes claim_types(const Keywords& keywords) {
  ClaimTypes types{.name = Lexer::ID,
                   .count = Parser::COUNT,
                   .bare_claim = Parser::BARE_CLAIM,
                   .semicolon = keywords.at(";"),
                   .equiv = Lexer::IFF};
  for (const auto& [word, type] : kSettledKeywords) types.keywords.emplace(word, type);
  return types;
}

}  // namespace

std::vector<Token> scan(const Source& source, Layout layout) {
  antlr4::ANTLRInputStream input(source.text.data(), source.text.size());
  Lexer lexer(&input);
  lexer.removeErrorListeners();
  std::vector<Token> tokens = read_tokens(lexer, source);
  const Keywords keywords = keywords_of(lexer);
  settle_words(tokens, keywords);
  const ClaimTypes types = claim_types(keywords);
  if (layout != Layout::Entries) settle_features(tokens, source, layout, types);
  tokens = join_braced_words(std::move(tokens));
  mark_windows(tokens);
  return settle_claims(std::move(tokens), source, layout, types);
}

}  // namespace vigil::syntax
