// The part of build.cpp that makes an Expr; a header, since each file that includes ANTLR is slow.
#pragma once

#include <VigilParser.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/quotes.h"
#include "vigil/syntax/tree.h"

namespace vigil::syntax {

class FormulaBuilder {
 public:
  using Parser = vigil_grammar::VigilParser;

  explicit FormulaBuilder(const std::vector<Token>& tokens) : tokens_(tokens) {}

  const Token& token(const antlr4::Token* read) const { return tokens_[read->getTokenIndex()]; }

  Span span(const antlr4::ParserRuleContext* rule) const {
    return {token(rule->start).span.begin, token(rule->stop).span.end};
  }

  Expr build(Parser::FormulaContext* rule) const {
    return fold_left(rule->implication(), [](std::size_t) { return Kind::Iff; });
  }

  Expr build(Parser::ConditionContext* rule) const {
    return make(Kind::Group, span(rule), build(rule->formula()));
  }

  Bound build(Parser::BoundContext* rule) const {
    if (rule->minus != nullptr) fail(span(rule), "a time bound cannot be negative");
    const Token& first = token(rule->start);
    Bound bound{Bound::Kind::Name, unquoted(first), unit(rule->unit()), false, span(rule)};
    bound.in_time_units = rule->unit() != nullptr && !bound.unit;
    if (first.kind == Token::Kind::Number) bound.kind = Bound::Kind::Number;
    if (first.text == "inf" || first.type == Parser::INFINITE) bound.kind = Bound::Kind::Infinite;
    return bound;
  }

  Expr build(Parser::DisjunctionContext* rule) const {
    return chain(Kind::Or, span(rule), rule->conjunction());
  }

  Word word(const antlr4::Token* read) const { return {unquoted(token(read)), token(read).span}; }

  Word path(Parser::PathContext* rule) const {
    Word whole{word(rule->start).text, span(rule)};
    for (auto* member : rule->MEMBER()) whole.text += "." + word(member->getSymbol()).text;
    return whole;
  }

 private:
  using Kind = Expr::Kind;

  static Expr make(Kind kind, Span span, std::vector<Expr> operands) {
    Expr expr{kind, span, {}, std::move(operands)};
    for (const Expr& part : expr.operands) expr.height = std::max(expr.height, part.height + 1);
    if (expr.height > kMostHeight) {
      fail(span, fmt::format("operators are nested more than {} deep", kMostHeight));
    }
    return expr;
  }

  static Expr make(Kind kind, Span span, Expr operand) {
    std::vector<Expr> operands;
    operands.push_back(std::move(operand));
    return make(kind, span, std::move(operands));
  }

  static Expr join(Kind kind, Expr left, Expr right) {
    const Span both{left.span.begin, right.span.end};
    std::vector<Expr> operands;
    operands.push_back(std::move(left));
    operands.push_back(std::move(right));
    return make(kind, both, std::move(operands));
  }

  template <class Rule>
  std::vector<Expr> build_all(const std::vector<Rule*>& rules) const {
    std::vector<Expr> built;
    built.reserve(rules.size());
    for (Rule* rule : rules) built.push_back(build(rule));
    return built;
  }

  template <class Rule, class KindAt>
  Expr fold_left(const std::vector<Rule*>& parts, KindAt kind_at) const {
    Expr left = build(parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i) {
      left = join(kind_at(i - 1), std::move(left), build(parts[i]));
    }
    return left;
  }

  template <class Rule>
  Expr chain(Kind kind, Span whole, const std::vector<Rule*>& parts) const {
    return parts.size() == 1 ? build(parts.front()) : make(kind, whole, build_all(parts));
  }

  Kind operator_of(const antlr4::Token* read) const {
    switch (read->getType()) {
      case Parser::NOT: return Kind::Not;
      case Parser::BOX: return Kind::Always;
      case Parser::DIAMOND: return Kind::Eventually;
      case Parser::NE: return Kind::NotEqual;
      case Parser::LE: return Kind::LessEqual;
      case Parser::GE: return Kind::GreaterEqual;
      default: break;
    }
    // clang-format off
    static constexpr std::pair<std::string_view, Kind> kSpellings[] = {
        {"=", Kind::Equal}, {"==", Kind::Equal}, {"<", Kind::Less}, {">", Kind::Greater},
        {"in", Kind::In}, {"+", Kind::Add}, {"-", Kind::Subtract}, {"*", Kind::Multiply},
        {"/", Kind::Divide}, {"%", Kind::Remainder}, {"always", Kind::Always},
        {"[]", Kind::Always}, {"eventually", Kind::Eventually}, {"once", Kind::Once},
        {"historically", Kind::Historically}, {"next", Kind::Next}, {"previous", Kind::Previous},
        {"until", Kind::Until}, {"since", Kind::Since}, {"unless", Kind::Unless}};
    // clang-format on
    for (const auto& [spelling, kind] : kSpellings) {
      if (spelling == token(read).text) return kind;
    }
    throw InternalError("the grammar has an unknown operator: " + token(read).text);
  }

  std::optional<trace::TimeUnit> unit(const Parser::UnitContext* rule) const {
    return rule == nullptr ? std::nullopt : trace::parse_time_unit(token(rule->start).text);
  }

  void add_interval(Expr& expr, Parser::IntervalContext* written) const {
    if (written == nullptr) return;
    Interval interval{build(written->bound(0)), build(written->bound(1)), span(written)};
    interval.lower->open = token(written->left).text == "(";
    interval.upper->open = token(written->right).text == ")";
    expr.interval.push_back(std::move(interval));
  }

  /// `rule` is a prefix or an infix.
  template <class Rule>
  void add_timing(Expr& expr, Rule* rule) const {
    expr.strict = rule->strictly != nullptr;
    add_interval(expr, rule->interval());
  }

  Expr build(Parser::ImplicationContext* rule) const {
    std::vector<Expr> parts = build_all(rule->disjunction());
    Expr right = std::move(parts.back());
    for (std::size_t i = parts.size() - 1; i-- > 0;) {
      right = join(Kind::Implies, std::move(parts[i]), std::move(right));
    }
    return right;
  }

  Expr build(Parser::ConjunctionContext* rule) const {
    return chain(Kind::And, span(rule), rule->temporal());
  }

  Expr build(Parser::TemporalContext* rule) const {
    std::vector<Expr> parts = build_all(rule->prefixed());
    const auto infixes = rule->infix();
    Expr right = std::move(parts.back());
    for (std::size_t i = infixes.size(); i-- > 0;) {
      right = join(operator_of(infixes[i]->op), std::move(parts[i]), std::move(right));
      add_timing(right, infixes[i]);
    }
    return right;
  }

  Expr build(Parser::PrefixedContext* rule) const {
    Expr expr = build(rule->comparison());
    const auto prefixes = rule->prefix();
    for (std::size_t i = prefixes.size(); i-- > 0;) {
      const Span whole{span(prefixes[i]).begin, expr.span.end};
      expr = make(operator_of(prefixes[i]->op), whole, std::move(expr));
      add_timing(expr, prefixes[i]);
    }
    return expr;
  }

  Expr build(Parser::ComparisonContext* rule) const {
    if (rule->ops.size() > 1) {
      fail(token(rule->ops[1]).span, "comparisons cannot be chained",
           "join them with 'and', as in 'a < b and b < c'");
    }
    return fold_left(rule->sum(), [&](std::size_t i) { return operator_of(rule->ops[i]); });
  }

  Expr build(Parser::SumContext* rule) const {
    return fold_left(rule->product(), [&](std::size_t i) { return operator_of(rule->ops[i]); });
  }

  Expr build(Parser::ProductContext* rule) const {
    return fold_left(rule->operand(), [&](std::size_t i) { return operator_of(rule->ops[i]); });
  }

  Expr build(Parser::OperandContext* rule) const {
    Expr expr = build(rule->atom());
    for (Parser::SuffixContext* suffix : rule->suffix()) {
      const Span whole{expr.span.begin, span(suffix).end};
      if (suffix->formula() != nullptr) {
        expr = join(Kind::Index, std::move(expr), build(suffix->formula()));
      } else if (expr.kind == Kind::Name) {
        expr.text += "." + unquoted(token(suffix->start));
      } else {
        expr = make(Kind::Member, whole, std::move(expr));
        expr.text = unquoted(token(suffix->start));
      }
      expr.span = whole;
    }
    for (std::size_t i = rule->signs.size(); i-- > 0;) {
      const Span whole{token(rule->signs[i]).span.begin, expr.span.end};
      // The sign belongs to the literal, or the least 64-bit integer could not be written.
      if (expr.kind == Kind::Number && !expr.text.starts_with('-')) {
        expr.text.insert(0, "-");
        expr.span = whole;
      } else {
        expr = make(Kind::Negate, whole, std::move(expr));
      }
    }
    return expr;
  }

  Expr build(Parser::AtomContext* rule) const {
    if (rule->group != nullptr) return make(Kind::Group, span(rule), build(rule->formula()));
    if (rule->condition() != nullptr) return build(rule->condition());
    std::vector<Expr> arguments;
    if (rule->arguments() != nullptr) arguments = build_all(rule->arguments()->formula());

    const Token& first = token(rule->start);
    Expr expr = make(Kind::List, span(rule), std::move(arguments));
    if (first.kind == Token::Kind::Symbol) return expr;
    expr.text = unquoted(first);
    expr.unit = unit(rule->unit());
    add_interval(expr, rule->interval());
    switch (first.kind) {
      case Token::Kind::Number: expr.kind = Kind::Number; break;
      case Token::Kind::String: expr.kind = Kind::String; break;
      case Token::Kind::Boolean: expr.kind = Kind::Boolean; break;
      case Token::Kind::Python: expr.kind = Kind::Python; break;
      default: expr.kind = rule->call != nullptr ? Kind::Call : Kind::Name;
    }
    return expr;
  }

  const std::vector<Token>& tokens_;
};

}  // namespace vigil::syntax
