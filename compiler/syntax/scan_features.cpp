#include "vigil/syntax/scan_features.h"

#include <algorithm>
#include <span>

namespace vigil::syntax {
namespace {

bool can_name(const Token& token) {
  return token.kind == Token::Kind::Word || token.kind == Token::Kind::Quoted;
}

/// The text of `-e` may start with a field or an event of the name `resource`.
bool lists_resources(std::span<const Token> rest) {
  if (!can_name(rest[1])) return false;
  const Token& after = rest[2];
  return after.is_terminator() || after.text == "," || after.kind == Token::Kind::Member;
}

/// `feature Name {`
bool heads_feature(std::span<const Token> rest) {
  return rest.size() > 3 && rest[0].text == "feature" && can_name(rest[1]) && rest[2].text == "{";
}

}  // namespace

bool is_clause_word(std::string_view word) { return std::ranges::count(kClauseWords, word) > 0; }

void settle_features(std::vector<Token>& tokens, const Source& source, Layout layout,
                     const ClaimTypes& types) {
  const auto mark = [&](Token& token) {
    token.kind = Token::Kind::Keyword;
    token.type = types.keywords.at(token.text);
  };
  const auto starts_line = [&](std::size_t i) {
    return source[{tokens[i - 1].span.end, tokens[i].span.begin}].find_first_of("\r\n") !=
           std::string_view::npos;
  };
  bool inside = false;
  int braces = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    Token& token = tokens[i];
    const std::span<const Token> rest = std::span(tokens).subspan(i);
    const bool is_first = i == 0 || tokens[i - 1].ends_entry();
    if (is_first) braces = 0;
    // A head is found after a missing `;` too, but not in `within feature without {Z}`.
    if (heads_feature(rest) && (is_first || (starts_line(i) && rest[1].type == types.name))) {
      mark(token);
      i += 2;
      mark(tokens[i]);
      inside = true;
      continue;
    }
    token.in_feature = inside;
    if (is_first && token.text == "resource") {
      if (layout == Layout::Declarations || lists_resources(rest)) mark(token);
    } else if (is_first && inside && is_clause_word(token.text)) {
      mark(token);
    } else if (token.text == "{") {
      ++braces;
    } else if (token.text == "}" && braces-- == 0 && inside) {
      mark(token);
      inside = false;
    }
  }
}

}  // namespace vigil::syntax
