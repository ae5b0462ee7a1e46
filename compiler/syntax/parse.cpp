#include "vigil/syntax/parse.h"

#include <VigilParser.h>

#include <algorithm>
#include <memory>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build.h"
#include "vigil/syntax/continuations.h"
#include "vigil/syntax/explain.h"
#include "vigil/syntax/explain_claims.h"
#include "vigil/syntax/explain_features.h"
#include "vigil/syntax/near_miss.h"
#include "vigil/syntax/predictions.h"
#include "vigil/syntax/quotes.h"
#include "vigil/syntax/scan.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;
using antlr4::atn::PredictionMode;

constexpr int kMostBrackets = 100;
constexpr std::size_t kMostErrors = 10;

/// Only brackets make the parser recurse.
std::optional<Diagnostic> check_nesting(const std::vector<Token>& tokens) {
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.text == ";" || token.text == ".") depth = 0;
    if (token.closes() && depth > 0) --depth;
    if (token.opens() && ++depth > kMostBrackets) {
      return error_at(token.span,
                      "brackets are nested more than " + std::to_string(kMostBrackets) + " deep");
    }
  }
  return std::nullopt;
}

antlr4::ListTokenSource as_source(const std::vector<Token>& tokens) {
  std::vector<std::unique_ptr<antlr4::Token>> list;
  list.reserve(tokens.size());
  for (const Token& token : tokens) {
    list.push_back(std::make_unique<antlr4::CommonToken>(token.type, token.text));
  }
  return {std::move(list)};
}

class Reading {
 public:
  explicit Reading(const std::vector<Token>& tokens)
      : list_(as_source(tokens)), stream_(&list_), parser_(&stream_) {
    predictions_ = lend_predictions(parser_, tokens.size());
    parser_.removeErrorListeners();
    parser_.setErrorHandler(std::make_shared<antlr4::BailErrorStrategy>());
  }

  /// Null if the tokens do not parse.
  antlr4::ParserRuleContext* run(bool bare, PredictionMode mode) {
    parser_.reset();
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(mode);
    try {
      if (bare) return parser_.bare();
      return parser_.spec();
    } catch (const antlr4::ParseCancellationException&) {
      return nullptr;
    }
  }

  [[nodiscard]] const Parser& parser() const { return parser_; }

 private:
  antlr4::ListTokenSource list_;
  antlr4::CommonTokenStream stream_;
  std::shared_ptr<Predictions> predictions_;
  Parser parser_;
};

bool is_sentence(const std::string& text) {
  const std::vector<Token> tokens = scan({"", "require A: " + text}, Layout::Declarations);
  if (check_nesting(tokens)) return false;
  Reading reading(tokens);
  antlr4::ParserRuleContext* root = reading.run(false, PredictionMode::SLL);
  std::vector<Diagnostic> errors;
  return root != nullptr && build_tree(*root, tokens, errors).properties.size() == 1;
}

/// One error for each declaration or feature that has any.
std::vector<Diagnostic> find_errors(const Parser& parser, const Source& source,
                                    const std::vector<Token>& tokens, bool bare) {
  std::vector<Diagnostic> errors;
  const Grammar grammar{sentence_automaton(parser), is_sentence};
  std::span<const Token> rest = tokens;
  while (errors.size() < kMostErrors) {
    const std::optional<Impasse> impasse =
        find_impasse(parser, bare ? Parser::RuleBare : Parser::RuleSpec, rest);
    if (!impasse) break;
    const Site site = site_of(rest, *impasse);
    if (std::optional<Diagnostic> slip = explain_feature(source, tokens, site)) {
      errors.push_back(std::move(*slip));
    } else if (std::optional<Diagnostic> error = explain_claim(site)) {
      errors.push_back(std::move(*error));
    } else {
      errors.push_back(explain(source, rest, *impasse));
      if (const auto meant = nearest_sentence(source, tokens, site, bare, grammar)) {
        errors.back().help = "the nearest valid sentence is: " + *meant;
      }
    }
    std::size_t next = std::max<std::size_t>(impasse->token, 1);
    // The rest of a feature does not parse without its head.
    while (next < rest.size() &&
           (rest[next].in_feature || !starts_declaration(source, rest.subspan(next)))) {
      ++next;
    }
    if (next >= rest.size()) break;
    rest = rest.subspan(next);
  }
  return errors;
}

/// One space stands for each line break and the indent after it.
std::string without_breaks(std::string_view text) {
  std::string line;
  bool in_break = false;
  for (const char c : text) {
    const bool was_in_break = in_break;
    in_break = c == '\n' || c == '\r' || (in_break && (c == ' ' || c == '\t'));
    if (!in_break || !was_in_break) line += in_break ? ' ' : c;
  }
  return line;
}

void shift(Span& span, std::uint32_t offset) { span = {span.begin + offset, span.end + offset}; }

std::optional<File> parse_shifted(const Source& source, Layout layout, std::uint32_t offset,
                                  std::vector<Diagnostic>& diagnostics) {
  const auto report = [&](Diagnostic error) {
    if (error.span) shift(*error.span, offset);
    for (Diagnostic::Note& note : error.notes) shift(note.span, offset);
    diagnostics.push_back(std::move(error));
  };
  const bool bare = layout == Layout::Bare;
  std::vector<Token> tokens = scan(source, layout);
  if (std::optional<Diagnostic> error = check_nesting(tokens)) {
    report(std::move(*error));
    return std::nullopt;
  }

  Reading reading(tokens);
  std::vector<Diagnostic> errors;
  antlr4::ParserRuleContext* root = reading.run(bare, PredictionMode::SLL);
  if (root == nullptr) errors = find_errors(reading.parser(), source, tokens, bare);
  if (root == nullptr && errors.empty()) {
    root = reading.run(bare, PredictionMode::LL);
    if (root == nullptr) throw InternalError("the parser rejects text that its grammar accepts");
  }
  if (root == nullptr) {
    std::ranges::for_each(errors, report);
    return std::nullopt;
  }
  for (Token& token : tokens) shift(token.span, offset);
  File file = build_tree(*root, tokens, errors);
  file.parts = {{offset, tokens.back().span.end}};
  if (errors.empty()) return file;
  diagnostics.insert(diagnostics.end(), errors.begin(), errors.end());
  return std::nullopt;
}

}  // namespace

std::optional<File> parse(const Source& source, Layout layout,
                          std::vector<Diagnostic>& diagnostics) {
  return parse_shifted(source, layout, 0, diagnostics);
}

std::optional<File> parse_at(const Source& source, std::uint32_t offset,
                             std::vector<Diagnostic>& diagnostics) {
  return parse_shifted(source, Layout::Declarations, offset, diagnostics);
}

std::string one_line(const File& file, Span span) {
  std::string text;
  std::uint32_t end = span.begin;
  auto token = std::ranges::partition_point(
      file.tokens, [&](const Token& earlier) { return earlier.span.begin < span.begin; });
  for (; token != file.tokens.end() && token->span.begin < span.end; ++token) {
    if (token->span.begin > end) text += ' ';
    text += token->kind == Token::Kind::Python ? without_breaks(token->text) : token->text;
    end = token->span.end;
  }
  return text;
}

Span place_in_string(const File& file, Span string, std::size_t offset) {
  return place_within(
      *std::ranges::partition_point(
          file.tokens, [&](const Token& earlier) { return earlier.span.begin < string.begin; }),
      offset);
}

}  // namespace vigil::syntax
