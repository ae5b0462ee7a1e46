// Note [Where a where ends]. `and` and `or` join both conditions and claims. A parser would have to
// look arbitrarily far to tell which, so each that joins claims becomes a token of its own here.
// Outside parentheses, a `where` keeps them all, but for two cases:
//
//   - It ends a pattern, as in `absence_of A a where c and ...`. It then stops at the first that is
//     followed, past any `not` and `(`, by what starts a claim and no condition.
//   - It is in the opening event of `between`. It then stops at the last `and` before the closing
//     event's own `where` or the comma.
#include "vigil/syntax/scan_claims.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "vigil/syntax/quotes.h"
#include "vigil/syntax/spellings.h"

namespace vigil::syntax {
namespace {

using Kind = Token::Kind;
using Words = std::initializer_list<std::string_view>;

bool is_token_among(const Token& token, Words words) {
  return std::ranges::find(words, token.text) != words.end();
}

bool is_word(const Token& token) {
  return token.kind == Kind::Word || token.kind == Kind::Operator;
}
bool is_quoted(const Token& token) {
  return token.kind == Kind::Quoted || token.kind == Kind::String;
}
bool is_relation(const Token& token) {
  return is_token_among(token, {"followed_by", "preceded_by", "prevents"});
}
bool is_junction(const Token& token) {
  return is_token_among(token, {"and", "or", "&&", "||", "∧", "∨"});
}
bool is_conjunction(const Token& token) { return is_token_among(token, {"and", "&&", "∧"}); }
bool is_negation(const Token& token) { return is_token_among(token, {"not", "!", "¬"}); }
bool is_implication(const Token& token) {
  return is_token_among(token, {"implies", "equiv", "->", "<->", "→", "↔"});
}
bool takes_which(const Token& token) { return is_token_among(token, {"after", "before", "given"}); }

/// The words that are keywords anywhere in a claim. `set`, `first`, `last` and `each` are not.
bool is_reserved(const Token& token) {
  return is_relation(token) || takes_which(token) ||
         is_token_among(token, {"within", "between", "since", "until", "forall", "exists",
                                "absence_of", "occurrence_of", "for", "where"});
}

bool is_claim_name(const Token& token) {
  return token.kind == Kind::Quoted ||
         (is_word(token) && !is_reserved(token) &&
          !is_token_among(token, {"and", "or", "not", "implies", "equiv", "in"}));
}

/// A slip such as `absense_of A`. No formula has two names in a row.
bool is_misspelt_pattern(const Token& token, const Token& next) {
  if (token.kind != Kind::Word || token.text.find('_') == std::string::npos) return false;
  if (next.kind != Kind::Number && (next.kind != Kind::Word || !is_claim_name(next))) return false;
  const std::optional<std::string> meant = claim_keyword_meant_by(token.text);
  return meant && meant->find('_') != std::string::npos;
}

/// A declaration or a property, with its terminator if it has one.
struct Entry {
  enum class Form : std::uint8_t { Other, Property, Titled, Bare };
  Form form;
  std::size_t begin;
  std::size_t end = 0;
  bool needs_no_terminator = false;
};

/// Finds where each entry ends, which in a `.partrap` file is where the next begins.
class Splitter {
 public:
  Splitter(const std::vector<Token>& tokens, const Source& source, Layout layout)
      : tokens_(tokens), source_(source), layout_(layout) {}

  std::vector<Entry> split() {
    std::vector<Entry> entries;
    for (std::size_t i = 0; tokens_[i].kind != Kind::End; i = entries.back().end) {
      Entry entry{form_at(i), i};
      if (entry.form == Entry::Form::Titled) layout_ = Layout::Entries;
      entry.needs_no_terminator = layout_ == Layout::Entries;
      entry.end = end_of(entry);
      entries.push_back(entry);
    }
    return entries;
  }

 private:
  [[nodiscard]] const Token& at(std::size_t i) const {
    return tokens_[std::min(i, tokens_.size() - 1)];
  }

  [[nodiscard]] bool starts_line(std::size_t i) const {
    return source_[{at(i - 1).span.end, at(i).span.begin}].find_first_of("\r\n") !=
           std::string_view::npos;
  }

  [[nodiscard]] bool is_title(std::size_t i) const {
    return (is_word(at(i)) || is_quoted(at(i))) && at(i + 1).text == ":";
  }

  [[nodiscard]] bool is_declaration(std::size_t i) const {
    const Token& next = at(i + 1);
    if (at(i).text == "time" && is_token_among(next, {"in", "units", "unit"}))
      return next.text == "in";
    return is_token_among(at(i), {"time", "event", "field", "const", "let", "require", "formula",
                                  "property", "extern", "import", "from", "lines"}) &&
           (is_claim_name(next) || is_quoted(next) || is_token_among(at(i + 2), {":", "="}));
  }

  [[nodiscard]] Entry::Form form_at(std::size_t i) const {
    using Form = Entry::Form;
    if (at(i).kind == Kind::Keyword) return Form::Other;
    if (at(i).text == "property" && (at(i + 1).kind == Kind::Word || is_quoted(at(i + 1)))) {
      return Form::Property;
    }
    if (layout_ == Layout::Entries) {
      return !is_title(i) && (is_declaration(i) || at(i).text == "period") ? Form::Other
                                                                           : Form::Titled;
    }
    if (layout_ == Layout::Declarations || at(i).in_feature ||
        is_token_among(at(i), {"require", "formula", "let", "const", "field", "extern"}) ||
        !reads_as_claim(std::span(tokens_).subspan(i))) {
      return Form::Other;
    }
    return is_title(i) ? Form::Titled : Form::Bare;
  }

  /// Whether an entry could be complete just before the token.
  [[nodiscard]] bool could_end_before(std::size_t i) const {
    const Token& last = at(i - 1);
    if (is_word(last)) return is_claim_name(last) && !takes_which(at(i - 2));
    if (last.kind == Kind::Number) return at(i - 2).text != "occurrence_of";
    return last.kind != Kind::Symbol || last.closes() || last.text == "[]";
  }

  [[nodiscard]] std::size_t end_of(const Entry& entry) const {
    const bool is_claim = entry.form != Entry::Form::Other;
    bool on_first_line = true;
    bool awaits_import = at(entry.begin).text == "from";
    int depth = 0;
    std::size_t i = entry.begin + 1;
    for (; at(i).kind != Kind::End && !at(i - 1).ends_entry(); ++i) {
      if (at(i).is_keyword("}") || at(i).is_keyword("feature")) break;
      const bool new_line = starts_line(i);
      on_first_line = on_first_line && !new_line;
      depth += static_cast<int>(at(i - 1).opens()) - static_cast<int>(at(i - 1).closes());
      if (i < entry.begin + 2) continue;
      if (at(i).text == "import" && std::exchange(awaits_import, false)) continue;
      // Elsewhere in a line, it could be the last word of a title that has several.
      const bool has_place = is_claim ? new_line || on_first_line : new_line && depth <= 0;
      const bool is_own = !is_claim && at(i - 1).text == ",";
      if (layout_ == Layout::Entries && is_title(i) && has_place && !is_own &&
          (!is_claim || has_colon(entry.begin, i))) {
        break;
      }
      if (!new_line || !is_declaration(i)) continue;
      if (at(i).text == "property" && is_title(i + 1) && !is_own) break;
      if ((is_claim || layout_ == Layout::Entries) && depth <= 0 && could_end_before(i) &&
          !(is_title(i + 1) && starts_line(i + 1))) {
        break;
      }
    }
    return i;
  }

  [[nodiscard]] bool has_colon(std::size_t begin, std::size_t end) const {
    while (begin < end && at(begin).text != ":") ++begin;
    return begin < end;
  }

  const std::vector<Token>& tokens_;
  const Source& source_;
  Layout layout_;
};

void make_keyword(Token& token, const ClaimTypes& types) {
  token.kind = Kind::Keyword;
  token.type = types.keywords.at(token.text);
}

/// Settles the body of one property.
class ClaimScanner {
 public:
  ClaimScanner(std::span<Token> body, const ClaimTypes& types, const std::set<std::string>& titles)
      : body_(body), types_(types), titles_(titles) {}

  void settle() {
    for (std::size_t i = 0; i < body_.size(); ++i) settle_word(i);
    const Token* lead = nullptr;  // What the latest event follows, if that is a keyword.
    for (std::size_t i = 0; i < body_.size(); ++i) {
      Token& token = body_[i];
      if (is_junction(token)) {
        token.type = types_.keywords.at(is_conjunction(token) ? "and" : "or");
        lead = nullptr;
      } else if (token.is_keyword("where")) {
        i = end_of_condition(i + 1, lead) - 1;
      } else if (token.text == "in") {
        i = end_of_condition(i + 1, nullptr) - 1;
      } else if (token.is_keyword("set")) {
        while (i + 1 < body_.size() && body_[i].text != ")") ++i;
      } else if (token.kind == Kind::Keyword) {
        lead = &token;
      } else if (token.opens() || token.text == "," || is_implication(token)) {
        lead = nullptr;
      }
    }
  }

 private:
  /// An End outside the body.
  [[nodiscard]] const Token& at(std::size_t i) const { return i < body_.size() ? body_[i] : end_; }

  [[nodiscard]] bool is_unit(std::size_t i) const {
    if (at(i - 1).text == "time" && is_token_among(at(i), {"units", "unit"})) return is_unit(i - 1);
    return is_token_among(at(i - 2), {"within", "for"}) ||
           (at(i - 1).kind == Kind::Number && at(i - 2).text != "occurrence_of");
  }

  /// `occurrence_of n A` is left to the checker, which knows whether `n` is a const.
  [[nodiscard]] bool is_count(std::size_t i) const {
    const Token& next = at(i + 1);
    return at(i - 1).text == "occurrence_of" &&
           (next.text == "(" || next.kind == Kind::String ||
            (is_claim_name(next) && (is_claim_name(at(i + 2)) || at(i + 2).text == "(")));
  }

  void settle_word(std::size_t i) {
    Token& token = body_[i];
    token.in_claim = true;
    if (!is_word(token) && token.kind != Kind::Quoted) return;
    if (is_reserved(token) || (token.text == "set" && at(i + 1).text == "(") ||
        (is_token_among(token, {"first", "last", "each"}) && takes_which(at(i - 1)))) {
      make_keyword(token, types_);
    } else if (token.text == "equiv") {
      token.kind = Kind::Operator;
      token.type = types_.equiv;
    } else if (is_claim_name(token) && !is_unit(i)) {
      if (token.kind == Kind::Operator) token.kind = Kind::Word;
      if (token.kind == Kind::Word) token.type = types_.name;
      if (is_count(i)) token.type = types_.count;
    }
  }

  /// Whether what starts here can be a claim, and cannot be a condition.
  [[nodiscard]] bool starts_claim(std::size_t i) const {
    while (is_negation(at(i)) || at(i).text == "(") ++i;
    if (at(i).kind == Kind::Keyword) return true;
    if (!is_claim_name(at(i)) && at(i).kind != Kind::String) return false;
    if (is_claim_name(at(i + 1)) || at(i + 1).is_keyword("where")) return true;
    std::size_t next = i + 1;
    while (at(next).text == ")") ++next;
    const Token& after = at(next);
    return is_relation(after) ||
           (titles_.contains(unquoted(at(i))) &&
            (after.kind == Kind::End || is_junction(after) || is_implication(after)));
  }

  [[nodiscard]] bool starts_event(std::size_t i) const {
    while (at(i).text == "(") ++i;
    const Token& next = at(i + 1);
    return at(i).is_keyword("set") || ((is_claim_name(at(i)) || at(i).kind == Kind::String) &&
                                       (is_claim_name(next) || next.kind == Kind::Keyword ||
                                        is_token_among(next, {",", ")"})));
  }

  /// See Note [Where a where ends].
  [[nodiscard]] std::size_t end_of_condition(std::size_t i, const Token* lead) const {
    const bool ends_pattern =
        lead != nullptr &&
        (is_relation(*lead) || is_token_among(*lead, {"absence_of", "occurrence_of"}));
    std::size_t last_and = 0;
    for (int depth = 0; i < body_.size(); ++i) {
      const Token& token = body_[i];
      if (token.opens()) ++depth;
      if (token.closes() && --depth < 0) break;
      if (depth > 0) continue;
      if (token.kind == Kind::Keyword || token.text == "," || is_implication(token)) break;
      if (is_junction(token) && ends_pattern && starts_claim(i + 1)) break;
      if (is_conjunction(token)) last_and = i;
    }
    const bool opens_between = lead != nullptr && lead->text == "between";
    return opens_between && last_and > 0 && starts_event(last_and + 1) ? last_and : i;
  }

  std::span<Token> body_;
  const ClaimTypes& types_;
  const std::set<std::string>& titles_;
  Token end_;
};

/// `extern`, `import` and `from` are keywords only before a name, where no formula has them.
void settle_foreign(std::span<Token> entry, const ClaimTypes& types) {
  if (entry.size() < 2 || !is_token_among(entry[0], {"extern", "import", "from"}) ||
      (entry[1].kind != Kind::Word && entry[1].kind != Kind::Quoted)) {
    return;
  }
  make_keyword(entry[0], types);
  if (entry[0].text == "extern") return;
  for (Token& token : entry.subspan(1)) {
    if (is_token_among(token, {"import", "as"})) {
      make_keyword(token, types);
    } else if (is_word(token)) {
      token.type = types.name;
    }
  }
}

/// The tokens of an entry's claim, without the terminator.
std::span<Token> body_of(std::span<Token> entry, Entry::Form form) {
  if (entry.back().is_terminator()) entry = entry.first(entry.size() - 1);
  const auto colon = std::ranges::find(entry, ":", &Token::text);
  if (form == Entry::Form::Bare && (colon == entry.end() || entry[0].text != "per")) return entry;
  return {colon == entry.end() ? colon : colon + 1, entry.end()};
}

}  // namespace

bool reads_as_claim(std::span<const Token> tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size() && !tokens[i].is_terminator(); ++i) {
    const Token& token = tokens[i];
    const Token& next = tokens[i + 1];
    if (token.text == "{") return false;
    const bool has_event =
        is_claim_name(next) || is_quoted(next) || next.kind == Kind::Number || next.text == "(";
    if ((is_relation(token) || is_token_among(token, {"absence_of", "occurrence_of"}) ||
         is_misspelt_pattern(token, next)) &&
        has_event && !is_token_among(next, {"iff", "unless", "strictly", "with"})) {
      return true;
    }
    if ((takes_which(token) && is_token_among(next, {"first", "last", "each"})) ||
        (is_token_among(token, {"absence", "occurrence"}) && next.text == "of") ||
        (is_token_among(token, {"followed", "preceded"}) && next.text == "by" &&
         !std::ranges::count(tokens, "{", &Token::text))) {
      return true;
    }
  }
  return false;
}

std::vector<Token> settle_claims(std::vector<Token> tokens, const Source& source, Layout layout,
                                 const ClaimTypes& types) {
  using Form = Entry::Form;
  const std::vector<Entry> entries = Splitter(tokens, source, layout).split();
  std::set<std::string> titles;
  for (const Entry& entry : entries) {
    if (entry.form == Form::Titled) titles.insert(unquoted(tokens[entry.begin]));
    if (entry.form == Form::Property) titles.insert(unquoted(tokens[entry.begin + 1]));
  }

  std::vector<Token> settled;
  settled.reserve(tokens.size());
  const auto imply = [&](Kind kind, std::size_t type, std::string text, std::uint32_t place) {
    settled.push_back({kind, type, std::move(text), {place, place}});
  };
  for (const Entry& entry : entries) {
    const std::span<Token> own = std::span(tokens).subspan(entry.begin, entry.end - entry.begin);
    const std::span<Token> body = body_of(own, entry.form);
    if (entry.form == Form::Other) {
      settle_foreign(own, types);
    } else {
      ClaimScanner(body, types, titles).settle();
    }
    if (entry.form == Form::Property) make_keyword(own[0], types);
    if (entry.form == Form::Titled) {
      imply(Kind::Keyword, types.keywords.at("property"), "property", own[0].span.begin);
    }
    for (Token& token : own) {
      if (entry.form == Form::Bare && &token == body.data()) {
        imply(Kind::Keyword, types.bare_claim, "", token.span.begin);
      }
      settled.push_back(std::move(token));
    }
    if (entry.needs_no_terminator && !settled.back().is_terminator()) {
      imply(Kind::Symbol, types.semicolon, ";", settled.back().span.end);
    }
  }
  settled.push_back(std::move(tokens.back()));
  return settled;
}

}  // namespace vigil::syntax
