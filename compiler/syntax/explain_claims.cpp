#include "vigil/syntax/explain_claims.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/among.h"
#include "vigil/syntax/explain.h"
#include "vigil/syntax/scan_claims.h"
#include "vigil/syntax/spellings.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::syntax {
namespace {

using Kind = Token::Kind;
using Words = std::initializer_list<std::string_view>;
using trace::excerpt;

bool is_temporal(const Token& token) {
  return is_among(token.text, {"always", "eventually", "historically", "once", "next", "previous",
                               "until", "since", "unless", "strictly"});
}

Diagnostic misspelt_as(Span span, std::string_view written, std::string_view meant) {
  return error_at(span, fmt::format("unexpected {}", excerpt(written)),
                  fmt::format("did you mean '{}'?", meant));
}

/// A wrong word is first taken for an event's type or name, so the error shows up to two later.
std::optional<Diagnostic> misspelt_keyword(std::span<const Token> words) {
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const std::string both = words[i].text + " " + words[i + 1].text;
    const Span span{words[i].span.begin, words[i + 1].span.end};
    const std::string folded = trace::fold_name(both);
    if (is_among(folded, {"absence_of", "occurrence_of", "followed_by", "preceded_by"})) {
      return misspelt_as(span, both, folded);
    }
    if (is_among(folded, {"for_all", "for_each"})) return misspelt_as(span, both, "forall");
  }
  for (const Token& word : words) {
    if (word.kind != Kind::Word) continue;
    if (const auto meant = claim_keyword_meant_by(word.text)) {
      return misspelt_as(word.span, word.text, *meant);
    }
  }
  return std::nullopt;
}

/// The tokens of the claim, or none if the error comes before it.
std::span<const Token> claim_body(const Site& site) {
  const auto before = site.tokens.first(site.at + 1);
  const auto begin = std::ranges::find_if(before, &Token::in_claim);
  if (begin == before.end()) return {};
  const auto rest = site.tokens.subspan(static_cast<std::size_t>(begin - before.begin()));
  return {rest.begin(), std::ranges::find_if_not(rest, &Token::in_claim)};
}

std::optional<Diagnostic> other_notation(std::span<const Token> body) {
  if (body.empty() || reads_as_claim(body)) return std::nullopt;
  const bool is_sentence = std::ranges::count(body, "{", &Token::text) > 0;
  if (!is_sentence && !is_among(body[0].text, {"always", "eventually", "historically", "[]"})) {
    return std::nullopt;
  }
  return error_at(body[0].span,
                  fmt::format("this reads as a {}, not as ParTraP",
                              is_sentence ? "sentence in English" : "formula"),
                  fmt::format("in a .vigil file, start it with '{} Name:'",
                              is_sentence ? "require" : "formula"));
}

std::string claim_expectation(const Site& site) {
  const Impasse& expected = site.expected;
  if (expected.operand) return "a value or a condition";
  if (expected.claim) return "a property";
  if (expected.event) return "an event";
  if (expected.number) return "a length of time, such as 5, 200ms or a const";
  if (is_among(site.previous().text, {"forall", "exists"})) return "a name";

  std::vector<std::string> choices;
  if (expected.infix) choices.emplace_back("an operator");
  if (expected.unit && !expected.infix) choices.emplace_back("a unit of time");
  for (const std::string& phrase : expected.phrases) {
    if (!is_among(phrase, {".", ";", "time", "or"})) choices.push_back("'" + phrase + "'");
  }
  if (site.allows("or")) choices.emplace_back("'or'");
  if (site.allows(";")) choices.emplace_back("the end of the property");
  const std::string last = choices.back();
  choices.pop_back();
  return choices.empty() ? last : fmt::format("{} or {}", fmt::join(choices, ", "), last);
}

std::string help_with_condition(const Site& site) {
  const Token& found = site.found();
  const Token& previous = site.previous();
  if (is_temporal(found) || (is_temporal(previous) && previous.kind == Kind::Word)) {
    if (site.expected.infix && !site.allows(",") && !site.allows("until")) {
      return "a 'where' has no temporal operators; say when with a scope, such as 'after each A "
             "a,'";
    }
  }
  if (found.text == "not" && site[site.at + 1].text == "in") return "write 'not (x in [...])'";
  if (site.expected.infix && found.kind == Kind::Word) {
    const std::optional<std::string> meant = infix_meant_by(found.text);
    if (meant && is_among(*meant, {"and", "or", "==", "%"})) {
      return fmt::format("did you mean '{}'?", *meant);
    }
  }
  for (std::size_t i = site.at - 1; i > 0 && site[i].kind != Kind::Keyword; --i) {
    if (is_among(site[i].text, {"implies", "equiv", "->", "<->"}) && found.kind == Kind::Member) {
      return fmt::format("'{}' ends a 'where'; to keep it inside, write 'where (a {} b)'",
                         site[i].text, site[i].text);
    }
  }
  return {};
}

std::string claim_help(const Site& site) {
  const Token& found = site.found();
  const Token& previous = site.previous();
  if (site.allows("first")) {
    return fmt::format("say which match is meant, as in '{} each {}'", previous.text,
                       found.kind == Kind::Word ? found.text : "A");
  }
  if (found.text == ":" || site[site.at + 1].text == ":") {
    return "put a name with spaces or dashes in quotes, as in \"REQ-12\", at the start of a line";
  }
  if (found.is_keyword("where") && previous.text == ")") {
    return "put the 'where' inside the event's parentheses";
  }
  if (found.is_keyword("within") && site.allows("for")) return "'prevents' is timed with 'for'";
  if (found.is_keyword("for") && site.allows("within"))
    return "this pattern is timed with 'within'";
  if (is_among(found.text, {"within", "for"}) && site.allows(";")) {
    return "to time 'absence_of' or 'occurrence_of', put 'within 2 s after each A,' before it";
  }
  if (std::string help = help_with_condition(site); !help.empty()) return help;
  if (found.kind == Kind::Member && site.allows("where")) {
    return "a condition follows 'where'; a type with a dot in it stands in quotes";
  }
  if (found.kind == Kind::Number && site.expected.event) {
    return "a type that starts with a digit stands in quotes";
  }
  if (site.allows(",") && !site.opener()) {
    return "a comma ends a scope or a quantifier, as in 'after each A, absence_of B'";
  }
  if (site.allows("and") && !site.allows("or")) return "write 'between A and B, ...'";
  if (site.allows("until")) return "write 'since A until B, ...'";
  if (found.kind == Kind::Keyword && site.expected.event) {
    return fmt::format("'{0}' is a keyword; as an event's type, write \"{0}\"", found.text);
  }
  if (found.kind == Kind::Keyword && site.expected.operand) {
    return fmt::format("'{0}' is a keyword; as a name, write `{0}`", found.text);
  }
  if (site.expected.claim) return "write, say, 'absence_of A' or 'A followed_by B within 2 s'";
  return {};
}

Diagnostic explain_heading(const Site& site) {
  const bool is_implied = site[0].span.begin == site[0].span.end;
  const bool has_title = site.found().text == "-" || site[site.at + 1].text == ":";
  return error_at(
      site.found().span,
      fmt::format("expected {}, found {}", site.expected.name ? "a name" : "':'", found_text(site)),
      has_title
          ? "put a name with spaces or dashes in quotes, as in \"REQ-12\""
          : fmt::format("a property has a name: '{}Name: ...'", is_implied ? "" : "property "));
}

std::optional<Diagnostic> misplaced_claim(const Site& site) {
  const bool has_keyword = is_among(site[0].text, {"require", "formula"});
  if ((!has_keyword && site.at > 0) || !reads_as_claim(site.tokens)) return std::nullopt;
  if (!has_keyword && site[1].text != ":") return std::nullopt;
  return error_at(site[0].span,
                  has_keyword ? fmt::format("ParTraP follows 'property', not '{}'", site[0].text)
                              : "in a .vigil file, ParTraP follows 'property'",
                  has_keyword
                      ? "write 'property Name: ...;'"
                      : "write 'property Name: ...;', or give the file the suffix .partrap");
}

}  // namespace

std::optional<Diagnostic> explain_claim(const Site& site) {
  const Token& found = site.found();
  const std::span<const Token> body = claim_body(site);
  if (body.empty() && !site[0].is_keyword("property")) return misplaced_claim(site);
  if (auto error = foreign_symbol(site)) return error;
  if (body.empty() && !site.expected.claim) return explain_heading(site);
  if (auto error = other_notation(body)) return error;

  const Span after_previous{site.previous().span.end, site.previous().span.end};
  const bool at_border = !found.in_claim;
  if (at_border && site.allows(";")) {
    return error_at(after_previous, "expected ';' at the end of the declaration");
  }
  if (auto error = unbalanced_bracket(site, at_border)) return error;
  const std::size_t back = site.expected.infix || site.expected.operand ? 0 : 2;
  const std::size_t first = site.at - std::min(site.at, back);
  const std::size_t last = std::min(site.at + 2, site.tokens.size());
  const bool is_in_order = (found.kind == Kind::Keyword && site.allows(",")) ||
                           (site.expected.infix && is_among(found.text, {"if", "when", "with"}));
  if (auto error = misspelt_keyword(site.tokens.subspan(first, last - first));
      error && !is_in_order && error->span->begin <= found.span.begin) {
    return error;
  }
  if ((site.allows("first") || site.expected.unit) && !site.expected.infix) {
    if (auto error = misspelt_word(site)) return error;
  }
  return error_at(at_border ? after_previous : found.span,
                  fmt::format("expected {}, found {}", claim_expectation(site), found_text(site)),
                  claim_help(site));
}

Diagnostic event_is_no_claim(std::span<const Token> event) {
  if (auto error = misspelt_keyword(event.first(2))) return *error;
  if (is_temporal(event[0])) {
    if (auto error = other_notation(event)) return *error;
  }
  return error_at(Span{event.front().span.begin, event.back().span.end},
                  "an event alone is not a property",
                  "put 'occurrence_of' or 'absence_of' before it, or 'followed_by', 'preceded_by' "
                  "or 'prevents' and another event after it");
}

}  // namespace vigil::syntax
