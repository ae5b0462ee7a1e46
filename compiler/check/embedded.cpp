#include "vigil/check/embedded.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "vigil/check/lowering.h"
#include "vigil/check/stages.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/parse.h"

namespace vigil::check {
namespace {

using syntax::Expr;

/// Moves spans from a formula that was made around a fragment to the fragment's own place.
struct Mover {
  Span place;
  std::uint32_t lead;  ///< The bytes before the fragment.

  void move(Span& span) const {
    for (std::uint32_t* offset : {&span.begin, &span.end}) {
      *offset = std::min(std::max(*offset, lead) - lead + place.begin, place.end);
    }
  }

  void move(Expr& expr) const {
    move(expr.span);
    for (Expr& operand : expr.operands) move(operand);
    for (syntax::Interval& interval : expr.interval) {
      move(interval.span);
      if (interval.lower) move(interval.lower->span);
      if (interval.upper) move(interval.upper->span);
    }
  }

  void move(Diagnostic& diagnostic) const {
    if (diagnostic.span) move(*diagnostic.span);
    for (Diagnostic::Note& note : diagnostic.notes) move(note.span);
  }
};

std::optional<Expr> parse_as(const std::string& formula, const Mover& mover,
                             std::vector<syntax::Token>& tokens,
                             std::vector<Diagnostic>& diagnostics) {
  std::vector<Diagnostic> errors;
  std::optional<syntax::File> file = syntax::parse({"", formula}, syntax::Layout::Bare, errors);
  for (Diagnostic& error : errors) {
    mover.move(error);
    diagnostics.push_back(std::move(error));
  }
  if (!file) return std::nullopt;
  Expr* expr =
      file->properties.size() == 1 ? std::get_if<Expr>(&file->properties[0].body) : nullptr;
  if (expr == nullptr) {
    diagnostics.push_back(error_at(mover.place, "expected one expression"));
    return std::nullopt;
  }
  mover.move(*expr);
  for (syntax::Token& token : file->tokens) {
    mover.move(token.span);
    if (token.span.begin != token.span.end) tokens.push_back(std::move(token));
  }
  return std::move(*expr);
}

std::optional<Expr> parse(const Source& source, const Fragment& fragment,
                          std::vector<syntax::Token>& tokens,
                          std::vector<Diagnostic>& diagnostics) {
  const std::string text(source[fragment.span]);
  const auto within = [&](const std::string& before, const std::string& after) {
    const Mover mover{fragment.span, static_cast<std::uint32_t>(before.size())};
    return parse_as(before + text + after, mover, tokens, diagnostics);
  };
  if (fragment.kind == Fragment::Kind::Interval) return within("once", " true");
  if (fragment.kind == Fragment::Kind::AtMost) return within("once[0, ", "] true");
  if (fragment.kind == Fragment::Kind::AtLeast) return within("once[", ", inf) true");
  // In braces several words are one name, and a const and its unit would be taken for one.
  std::vector<Diagnostic> ignored;
  std::optional<Expr> expr =
      parse_as("(" + text.substr(1, text.size() - 2) + ")", {fragment.span, 0}, tokens, ignored);
  return expr && expr->kind == Expr::Kind::Group ? std::move(expr) : within("", "");
}

std::size_t lower(const Expr& expr, Fragment::Kind kind, Lowering& lowering) {
  if (kind == Fragment::Kind::Formula) return logic::index(lowering.formula(expr));
  const Expr& inner = ungrouped(expr);
  if (kind == Fragment::Kind::Key) {
    if (inner.kind != Expr::Kind::Name) {
      fail(expr.span, "a key is the name of a field or a let", "declare a let for it in 'spec'");
    }
    return logic::index(lowering.keying({{{inner.text, inner.span}}}).parts[0].node);
  }
  if (kind == Fragment::Kind::Window) {
    const logic::NodeId truth = lowering.formula(expr);
    const logic::Node& node = lowering.graph()[truth];
    if (node.op != logic::Op::Truth) fail(expr.span, "expected a window, such as count[0, 5s](p)");
    return logic::index(node.operands[0]);
  }
  if (inner.interval.empty()) fail(expr.span, "expected an interval, such as [0, 5s]");
  return logic::index(lowering.timing(inner).interval);
}

/// Blanks stand for what comes before, so that spans count from the same start.
Source only(const Source& source, Span part) {
  Source alone{source.name, source.text.substr(0, part.end)};
  std::replace_if(
      alone.text.begin(), alone.text.begin() + part.begin, [](char c) { return c != '\n'; }, ' ');
  return alone;
}

}  // namespace

Result check_embedded(Source source, const Embedding& embedding, const Options& options,
                      std::vector<std::uint32_t>& ids) {
  Result result{std::nullopt, std::move(source), {}};
  std::vector<Diagnostic>& diagnostics = result.diagnostics;
  std::optional<syntax::File> file =
      syntax::parse(only(result.source, embedding.spec), embedding.layout, diagnostics);
  if (!file) return result;

  std::vector<syntax::Token> tokens;
  std::vector<std::optional<Expr>> exprs;
  exprs.reserve(embedding.fragments.size());
  for (const Fragment& fragment : embedding.fragments) {
    exprs.push_back(parse(result.source, fragment, tokens, diagnostics));
  }
  if (has_error(diagnostics)) return result;
  std::ranges::sort(tokens, {}, [](const syntax::Token& token) { return token.span.begin; });
  const auto end = static_cast<std::uint32_t>(result.source.text.size());
  file->tokens.back().span = {end, end};
  file->tokens.insert(file->tokens.end() - 1, tokens.begin(), tokens.end());

  ids.resize(exprs.size());
  const LowerMore more = [&](Lowering& lowering) {
    for (std::size_t i = 0; i < exprs.size(); ++i) {
      attempt(diagnostics, [&] {
        ids[i] =
            static_cast<std::uint32_t>(lower(*exprs[i], embedding.fragments[i].kind, lowering));
      });
    }
  };
  result.spec = check_file(*file, result.source, embedding.layout, options, diagnostics, more);
  sort_and_merge(diagnostics);
  return result;
}

}  // namespace vigil::check
