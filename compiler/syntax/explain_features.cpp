#include "vigil/syntax/explain_features.h"

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/explain.h"
#include "vigil/syntax/scan_features.h"
#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

constexpr const char* kPlainAmounts =
    "write a plain number, in the unit in which the context gives it";

Diagnostic unclosed_feature(std::span<const Token> file, const Site& site) {
  const Token* last = &site.found() - 1;
  Diagnostic error = error_at(Span{last->span.end, last->span.end},
                              fmt::format("expected '}}' before {}", found_text(site)),
                              site.found().is_keyword("feature") ? "features do not nest" : "");
  while (last != file.data() && !last->is_keyword("{")) --last;
  error.notes.push_back({last->span, "to close this feature"});
  return error;
}

Diagnostic unknown_clause(const Site& site) {
  const Token& found = site.found();
  std::vector<std::string> words(kClauseWords.begin(), kClauseWords.end());
  words.insert(words.end(), {"require", "formula", "property", "let", "const"});
  std::optional<std::string> meant = trace::nearest_name(found.text, words);
  if (found.kind != Token::Kind::Word) {
    return error_at(
        found.span,
        fmt::format("expected a clause, a property or '}}', found {}", found_text(site)),
        found.is_terminator()
            ? "leave it out"
            : "a property starts 'require Name:', 'formula Name:' or 'property Name:'");
  }
  if (found.text == "requires" && site[2].text != ":") meant = "needs";
  return error_at(found.span, fmt::format("a feature has no clause {}", found_text(site)),
                  meant && *meant != found.text
                      ? fmt::format("did you mean '{}'?", *meant)
                      : fmt::format("its clauses are {}; it may also hold lets, consts, and "
                                    "properties, which start 'require Name:', 'formula Name:' or "
                                    "'property Name:'",
                                    fmt::join(kClauseWords, ", ")));
}

/// A head that the scanner did not take for one.
Diagnostic faulty_head(const Site& site) {
  const std::string help = "a feature is written 'feature Name { ... }', in a .vigil file";
  if (site[1].kind != Token::Kind::Word && site[1].kind != Token::Kind::Quoted) {
    return error_at(site[1].span, "expected the feature's name", help);
  }
  return error_at(site[2].span, "expected '{' after the feature's name",
                  site[2].text == "-" || site[3].text == "{"
                      ? "put a name with spaces or dashes in backticks"
                      : help);
}

std::optional<Diagnostic> faulty_clause(const Site& site) {
  const Token& found = site.found();
  const std::string& keyword = site[0].text;
  const auto expected = [&](std::string_view what, std::string help) {
    return error_at(found.span, fmt::format("expected {}, found {}", what, found_text(site)),
                    std::move(help));
  };
  if (site.at == 1 && (found.text == ":" || found.text == "=")) {
    return error_at(found.span, fmt::format("no '{}' follows '{}'", found.text, keyword),
                    "leave it out");
  }
  if (keyword == "when") return std::nullopt;
  if (keyword == "rank")
    return expected(site.at == 1 ? "a number" : "';'", "write, say, 'rank 3;'");
  if (keyword == "implementation") {
    return expected(site.at == 1 ? "the library's path, in quotes" : "a symbol or ';'",
                    "write, say, 'implementation \"libviews.so\" oxygen_graph;'");
  }
  if (keyword != "uses") {
    return expected(site.expected.name ? "a name" : "',' or ';'",
                    found.text == "-" || found.kind == Token::Kind::Operator
                        ? "part names with commas, and put one that is no plain word in backticks"
                        : fmt::format("write, say, '{} a, b;'", keyword));
  }
  const Token& next = site[site.at + 1];
  if (site.previous().kind == Token::Kind::Number &&
      (found.kind == Token::Kind::Word || found.text == "%") &&
      (next.text == "," || next.ends_entry() || site.previous().span.end == found.span.begin)) {
    return error_at(found.span, "an amount has no unit", kPlainAmounts);
  }
  if (found.kind == Token::Kind::Number && site.previous().text == "," &&
      site.previous().span.end == found.span.begin) {
    return error_at(site.previous().span, "an amount has no comma", "write 0.5, or 1000");
  }
  return expected(site.expected.amount ? "a number or a const"
                  : site.expected.name ? "a resource"
                                       : "',' or ';'",
                  "write, say, 'uses memory 50, cpu 0.5;'");
}

}  // namespace

std::optional<Diagnostic> explain_feature(const Source& source, std::span<const Token> file,
                                          const Site& site) {
  const Token& found = site.found();
  const bool is_own = site[0].kind == Token::Kind::Keyword &&
                      (is_clause_word(site[0].text) || site[0].text == "resource");
  if (site.at == 0 && site.allows("require") && !site.expected.operand) {
    const bool is_inside = site.allows("rank");
    if (is_inside && (found.kind == Token::Kind::End || found.is_keyword("feature"))) {
      return unclosed_feature(file, site);
    }
    if (found.kind == Token::Kind::Invalid) return std::nullopt;
    if (found.text == "feature") return faulty_head(site);
    if (is_inside) return unknown_clause(site);
    if (is_clause_word(found.text)) {
      return error_at(found.span, fmt::format("'{}' can only stand in a feature", found.text),
                      fmt::format("write 'feature Name {{ {} ...; }}'", found.text));
    }
    if (found.text == "}") return error_at(found.span, "this '}' closes nothing");
  }
  if (!is_own || found.kind == Token::Kind::Invalid) return std::nullopt;
  const bool at_border =
      found.kind == Token::Kind::End || starts_declaration(source, site.tokens.subspan(site.at));
  if ((at_border && site.allows(";")) ||
      (site.at > 1 && starts_declaration(source, site.tokens.subspan(site.at - 1)))) {
    return std::nullopt;
  }
  if (site[0].text == "when" && site.previous().kind == Token::Kind::Number &&
      found.kind == Token::Kind::Word && site.previous().span.end == found.span.begin) {
    return error_at(found.span, "a number here has no unit", kPlainAmounts);
  }
  return faulty_clause(site);
}

}  // namespace vigil::syntax
