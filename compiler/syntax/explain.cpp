#include "vigil/syntax/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/intents.h"
#include "vigil/syntax/scan_features.h"
#include "vigil/syntax/slips.h"
#include "vigil/trace/printable.h"

namespace vigil::syntax {
namespace {

using Kind = Token::Kind;
using trace::excerpt;

Span just_after(const Token& token) { return {token.span.end, token.span.end}; }

bool is_in_sentence(const Site& site) { return site[0].text == "require"; }

std::string list_of(const std::vector<std::string>& choices) {
  std::string text;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) text += i + 1 == choices.size() ? " or " : ", ";
    text += choices[i];
  }
  return text;
}

/// Whether the error is in or just after square brackets that follow a temporal operator.
bool in_interval(const Site& site) {
  std::optional<std::size_t> opener = site.opener();
  if (site.previous().text == "]") opener = Site{site.tokens, site.at - 1, site.expected}.opener();
  if (!opener || site[*opener].text != "[") return false;
  const Token& before = site[*opener - 1];
  return before.kind == Kind::Operator && before.text != "in" &&
         (site.expected.infix || site.expected.operand);
}

/// Whether the error is in or just after the interval of a window.
bool in_window(const Site& site) {
  const std::size_t inside = site.previous().closes() ? site.at - 1 : site.at;
  const std::optional<std::size_t> opener = Site{site.tokens, inside, site.expected}.opener();
  return opener && site[*opener - 1].kind == Kind::Window;
}

/// `always (x` could still become the interval `always (x, y)`, but hardly ever does.
bool in_parentheses_after_operator(const Site& site) {
  const std::optional<std::size_t> opener = site.opener();
  return opener && site[*opener].text == "(" && site[*opener - 1].kind == Kind::Operator;
}

std::optional<Diagnostic> name_of_several_words(const Site& site) {
  const std::size_t second = site.expected.infix ? site.at : site.at - 1;
  if (!site.expected.infix && !in_parentheses_after_operator(site)) return std::nullopt;
  const Token& first = site[second - 1];
  if (first.kind != Kind::Word || site[second].kind != Kind::Word) return std::nullopt;
  if (first.text == "if") {
    return error_at(first.span, "a formula has no 'if'", "write 'a -> b' for 'if a then b'");
  }
  return error_at(site[second].span,
                  fmt::format("expected an operator, found {}", excerpt(site[second].text)),
                  fmt::format("if this is one name, write `{} {}` in backticks", first.text,
                              site[second].text));
}

std::string expectation(const Site& site) {
  const Impasse& expected = site.expected;
  if (expected.operand) return "a value or a condition";
  if (expected.type) return "a type, such as int, float, bool or string";
  if (expected.amount) return "a number or a const";
  if (expected.number && !expected.string) return "a length of time, such as 5, 200ms or a const";
  if (expected.name) return "a name";
  if (site.allows("if")) return "a sentence";

  std::vector<std::string> choices;
  if (expected.infix) choices.emplace_back("an operator");
  if (expected.unit && !expected.infix) choices.emplace_back("a unit of time");
  if (expected.string) choices.emplace_back("a string");
  for (const std::string& phrase : expected.phrases) {
    // Leaves out the second ways of saying the same.
    if (phrase == "[" || phrase == "." || phrase == ";" || phrase == "unit") continue;
    if (phrase == "with a probability" && expected.infix) continue;
    if (phrase == "time" && expected.unit) continue;
    if (phrase.starts_with("holds ") && site.allows("holds")) continue;
    if (phrase == "," && expected.infix && in_parentheses_after_operator(site)) continue;
    choices.push_back(phrase == "{" ? "a {condition}" : "'" + phrase + "'");
  }
  if (site.allows(";")) choices.emplace_back(is_in_sentence(site) ? "'.'" : "';'");
  return choices.empty() ? "the end of the text" : list_of(choices);
}

/// Whether the body of a property reads as English.
bool reads_as_sentence(const Site& site) {
  const std::string& first = site[3].text;
  return first == "Globally" || first == "it" || first == "It" || first == "it's" ||
         (site[4].text == "{" && site[3].kind == Kind::Word);
}

std::string help_for(const Site& site) {
  const Token& found = site.found();
  const Token& previous = site.previous();
  const bool is_property = is_in_sentence(site) || site[0].text == "formula";
  if (is_property && ((site.at == 2 && site.allows(":")) || (site.at == 1 && site.expected.name))) {
    return found.text == "-" || site[3].text == ":"
               ? "put a name with spaces or dashes in quotes, as in \"REQ-12\""
               : fmt::format("a property has a name: '{} Name: ...'", site[0].text);
  }
  if (site[0].is_keyword("extern")) return "write, say, 'extern near(a: float, b: float): bool;'";
  if (site[0].is_keyword("import") || site[0].is_keyword("from")) {
    return "write 'import math', 'import numpy as np' or 'from math import sin, cos'";
  }
  if (site[0].text == "formula" && site.at <= 4 && reads_as_sentence(site)) {
    return "a sentence in English follows 'require', not 'formula'";
  }
  if (std::string help = help_with_intent(site); !help.empty()) return help;
  if (site.allows("if") && !site.expected.operand) {
    return "write, say, 'it is never the case that {P}' or 'if {P} then in response {S}'; a "
           "formula "
           "follows 'formula', not 'require'";
  }
  if (site.allows("{") && !site.expected.operand) return "a condition stands in braces: {x > 0}";
  if (in_window(site)) {
    return "a window has an interval with two bounds, and then an operand: 'count[0, 5s](p)'";
  }
  if (found.text == "not" && site[site.at + 1].text == "in") return "write 'not (x in [...])'";
  if (found.kind == Kind::Operator && site.expected.operand && !site.allows("if")) {
    return fmt::format("put what starts here in parentheses, or write `{}` if it is a name",
                       found.text);
  }
  if (found.kind == Kind::Operator && site.expected.name) {
    return fmt::format("'{0}' is an operator; as a name, write `{0}`", found.text);
  }
  if (in_interval(site)) {
    const bool after_unless = site[site.at - 6].text == "unless";
    return after_unless ? "'unless' takes no interval"
                        : "an interval has two bounds, as in [0, 5], (0, 200ms] or [1, inf)";
  }
  if (site.expected.infix && (found.text == "within" || found.text == "after")) {
    return "in a formula, a time bound follows its operator: 'eventually[0, 5s] p'";
  }
  const bool is_among_conditions =
      !site.expected.infix && std::ranges::count(site.tokens.first(site.at), "}", &Token::text) > 0;
  if (found.kind == Kind::Word && previous.kind == Kind::Word && !is_property &&
      site[0].text != "field" && !is_among_conditions) {
    return "put a name of several words in backticks";
  }
  if (found.kind == Kind::Word && site[0].text == "field" && site.allows(":")) {
    return "a type follows a colon: 'field name: int;'";
  }
  return {};
}

}  // namespace

std::string found_text(const Site& site) {
  const Token& found = site.found();
  if (found.kind == Kind::End) return "the end of the text";
  return found.span.begin == found.span.end ? "the end of the entry" : excerpt(found.text);
}

std::optional<Diagnostic> unbalanced_bracket(const Site& site, bool at_border) {
  const Token& found = site.found();
  const std::optional<std::size_t> opener = site.opener();
  if (!opener) {
    if (!found.closes() || !site.allows(";")) return std::nullopt;
    return error_at(found.span, fmt::format("this '{}' closes nothing", found.text));
  }
  const Token& open = site[*opener];
  const std::string closer = open.text == "(" ? ")" : open.text == "[" ? "]" : "}";
  if (!site.allows(closer) || (found.text == "." && in_interval(site))) return std::nullopt;
  const auto next_brace = std::ranges::find_if(site.tokens.subspan(site.at), [](const Token& next) {
    return next.text == "{" || next.text == "}" || next.is_terminator() || next.kind == Kind::End;
  });
  const bool brace_left_open = closer == "}" && next_brace->text != "}";
  if (!at_border && !found.closes() && !found.is_terminator() && !brace_left_open) {
    return std::nullopt;
  }
  Diagnostic error = error_at(just_after(site.previous()),
                              fmt::format("expected '{}' before {}", closer, found_text(site)));
  error.notes.push_back({open.span, fmt::format("to close this '{}'", open.text)});
  return error;
}

bool starts_declaration(const Source& source, std::span<const Token> tokens) {
  if (tokens.size() < 2 || tokens[0].in_claim) return false;
  if (tokens[0].is_keyword("feature") || tokens[0].is_keyword("resource")) return true;
  if (tokens[0].is_keyword("}")) return true;
  if (tokens[0].is_keyword("property") || tokens[0].is_keyword("extern")) return true;
  const std::string_view before = std::string_view(source.text).substr(0, tokens[0].span.begin);
  const std::size_t last = before.find_last_not_of(" \t");
  if (last != std::string_view::npos && before[last] != '\n' && before[last] != '\r') return false;
  const Kind next = tokens[1].kind;
  if (tokens[0].in_feature && is_clause_word(tokens[0].text) && next != Kind::Symbol &&
      next != Kind::Operator) {
    return true;
  }
  if (next != Kind::Word && next != Kind::Quoted && next != Kind::String) return false;
  if (tokens[1].text == "units") return false;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"time", "event", "field", "const", "let", "require",
                                              "formula", "property", "fret", "lines"},
      [&](std::string_view keyword) { return tokens[0].text == keyword; });
}

Diagnostic explain(const Source& source, std::span<const Token> tokens, const Impasse& impasse) {
  const Site site = site_of(tokens, impasse);
  const Token& found = site.found();
  // `time` may have been taken for the start of `time units`, or a keyword for an operand.
  const bool overran = site.at > 1 && starts_declaration(source, site.tokens.subspan(site.at - 1));
  const bool at_border = site.at > 0 && (found.kind == Kind::End ||
                                         starts_declaration(source, site.tokens.subspan(site.at)));
  if (overran) {
    return error_at(just_after(site[site.at - 2]), "this declaration is not finished",
                    "the next seems to start before its ';' or '.'");
  }
  if (at_border && site.allows(";")) {
    return is_in_sentence(site)
               ? error_at(just_after(site.previous()), "expected '.' at the end of the sentence")
               : error_at(just_after(site.previous()),
                          "expected ';' at the end of the declaration");
  }
  if (auto error = unsupported_feature(site)) return *error;
  if (auto error = foreign_symbol(site)) return *error;
  if (auto error = unbalanced_bracket(site, at_border)) return *error;

  const std::string help = help_for(site);
  const bool wrong_keyword = site[0].text == "formula" && reads_as_sentence(site);
  if (auto error = misspelt_word(site); error && !wrong_keyword) return *error;
  if (auto error = name_of_several_words(site); error && help.empty()) return *error;
  if (site.at == 0 && site.allows("require") && !impasse.operand) {
    return error_at(found.span, fmt::format("expected a declaration, found {}", found_text(site)),
                    "a property starts 'require Name:' for a sentence, 'formula Name:', or "
                    "'property Name:' for ParTraP; other declarations start with time, event, "
                    "lines, field, const, let, extern, import, resource or feature");
  }
  return error_at(at_border ? just_after(site.previous()) : found.span,
                  fmt::format("expected {}, found {}", expectation(site), found_text(site)), help);
}

}  // namespace vigil::syntax
