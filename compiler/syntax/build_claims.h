// The part of build.cpp that makes a Claim; a header for the same reason as build_formulas.h.
#pragma once

#include <VigilParser.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build_formulas.h"
#include "vigil/syntax/explain_claims.h"
#include "vigil/syntax/tree.h"

namespace vigil::syntax {

class ClaimBuilder : FormulaBuilder {
 public:
  using FormulaBuilder::FormulaBuilder;

  Claim claim(Parser::ClaimContext* rule, int depth = 0) const {
    std::vector<antlr4::ParserRuleContext*> list;
    for (auto* child : rule->getRuleContexts<antlr4::ParserRuleContext>()) {
      if (child->getRuleIndex() == Parser::RuleConnective) list.push_back(child);
      for (auto* item : child->getRuleContexts<antlr4::ParserRuleContext>()) list.push_back(item);
    }
    Items items = list;
    return joined(items, Level::Equiv, depth);
  }

 private:
  using Form = Claim::Kind;
  /// The prefixes, patterns and connectives that are yet to be read.
  using Items = std::span<antlr4::ParserRuleContext* const>;
  enum class Level : std::uint8_t { Equiv, Implies, Or, And, Not };

  static void limit(int height, Span span) {
    if (height > kMostHeight) {
      fail(span, fmt::format("this property is nested more than {} deep", kMostHeight));
    }
  }

  static void adopt(Claim& whole, Claim part) {
    whole.span = {std::min(whole.span.begin, part.span.begin),
                  std::max(whole.span.end, part.span.end)};
    whole.height = std::max(whole.height, part.height + 1);
    limit(whole.height, whole.head);
    whole.parts.push_back(std::move(part));
  }

  static Form form_of(const antlr4::Token* keyword) {
    switch (keyword->getType()) {
      case Parser::KW_ABSENCE_OF: return Form::Absence;
      case Parser::KW_OCCURRENCE_OF: return Form::Occurrence;
      case Parser::KW_FOLLOWED_BY: return Form::FollowedBy;
      case Parser::KW_PRECEDED_BY: return Form::PrecededBy;
      case Parser::KW_PREVENTS: return Form::Prevents;
      case Parser::KW_AFTER: return Form::After;
      case Parser::KW_BEFORE: return Form::Before;
      case Parser::KW_GIVEN: return Form::Given;
      case Parser::KW_BETWEEN: return Form::Between;
      case Parser::KW_SINCE: return Form::Since;
      case Parser::KW_FORALL: return Form::ForAll;
      case Parser::KW_EXISTS: return Form::Exists;
      case Parser::NOT: return Form::Not;
      case Parser::KW_AND: return Form::And;
      case Parser::KW_OR: return Form::Or;
      case Parser::IMPLIES: return Form::Implies;
      default: return Form::Equiv;
    }
  }

  /// The level of a connective, and the least that its right side may have.
  static std::pair<Level, Level> levels_of(Form form) {
    switch (form) {
      case Form::And: return {Level::And, Level::Not};
      case Form::Or: return {Level::Or, Level::And};
      case Form::Implies: return {Level::Implies, Level::Implies};
      default: return {Level::Equiv, Level::Implies};
    }
  }

  Claim joined(Items& items, Level least, int depth) const {
    Claim left = prefixed(items, depth);
    while (!items.empty()) {
      const Form form = form_of(items[0]->start);
      const auto [own, right] = levels_of(form);
      if (own < least) break;
      Claim both{form, span(items[0]), span(items[0])};
      items = items.subspan(1);
      adopt(both, std::move(left));
      adopt(both, joined(items, right, depth + 1));
      left = std::move(both);
    }
    return left;
  }

  Claim prefixed(Items& items, int depth) const {
    antlr4::ParserRuleContext* first = items[0];
    limit(depth, span(first));
    items = items.subspan(1);
    if (auto* rule = dynamic_cast<Parser::PatternContext*>(first)) return pattern(rule, depth);
    Claim built = prefix(dynamic_cast<Parser::ClaimPrefixContext*>(first));
    adopt(built, joined(items, built.kind == Form::Not ? Level::Not : Level::Equiv, depth + 1));
    return built;
  }

  Claim prefix(Parser::ClaimPrefixContext* rule) const {
    Claim built{form_of(rule->keyword), span(rule), span(rule)};
    if (built.kind != Form::Not) built.head.end = (&token(rule->stop))[-1].span.end;
    if (Parser::WhichContext* which = rule->which()) {
      if (which->KW_FIRST() != nullptr) built.which = Claim::Which::First;
      if (which->KW_LAST() != nullptr) built.which = Claim::Which::Last;
    }
    if (rule->bound() != nullptr) built.within = build(rule->bound());
    for (Parser::HappeningContext* match : rule->happening()) built.events.push_back(event(match));
    if (rule->name() != nullptr) {
      built.name = word(rule->name()->start);
      built.operand = build(rule->disjunction());
    }
    return built;
  }

  Claim pattern(Parser::PatternContext* rule, int depth) const {
    if (rule->keyword == nullptr) {
      if (rule->claim() == nullptr) return reference(rule->members());
      Claim inner = claim(rule->claim(), depth + 1);
      inner.span = span(rule);
      return inner;
    }
    Claim built{form_of(rule->keyword), span(rule), span(rule)};
    if (rule->keyword != rule->start) built.events.push_back(left_event(rule, rule->keyword));
    built.events.push_back(event(rule->happening()));
    if (rule->bound() != nullptr) built.within = build(rule->bound());
    if (rule->count != nullptr) {
      const Word count = word(rule->count);
      const bool is_number = rule->count->getType() == Parser::NUMBER;
      built.operand =
          Expr{is_number ? Expr::Kind::Number : Expr::Kind::Name, count.span, count.text};
    }
    const Token& first = token(rule->start);
    built.may_be_counted = built.kind == Form::Occurrence && rule->count == nullptr &&
                           &token(rule->stop) == &first + 2 &&
                           (&first)[1].kind != Token::Kind::String;
    return built;
  }

  Claim reference(Parser::MembersContext* rule) const {
    if (rule->start != rule->stop) {
      throw Mistake(event_is_no_claim({&token(rule->start), &token(rule->stop) + 1}));
    }
    Claim built{Form::Reference, span(rule), span(rule)};
    built.name = word(rule->start);
    return built;
  }

  /// What stands before `relation`, which the grammar lets be a claim if it is in parentheses.
  Event left_event(Parser::PatternContext* rule, const antlr4::Token* relation) const {
    if (rule->members() != nullptr) return event(rule->members());
    Parser::ClaimContext* inner = rule->claim();
    Parser::PatternContext* only = inner->claimPart(0)->pattern();
    if (only->start != inner->start || only->stop != inner->stop || only->keyword != nullptr) {
      fail(span(inner),
           fmt::format("'{}' follows an event, but this is a property", token(relation).text),
           "to chain patterns, nest them: 'after each A, B followed_by C'");
    }
    return left_event(only, relation);
  }

  Event event(Parser::HappeningContext* rule) const {
    return rule->members() != nullptr ? event(rule->members()) : event(rule->happening());
  }

  Event event(Parser::MembersContext* rule) const {
    Event built{.span = span(rule)};
    for (Parser::MemberContext* member : rule->member()) {
      built.members.push_back({word(member->start), std::nullopt});
      if (member->name() != nullptr) built.members.back().name = word(member->stop);
    }
    if (rule->disjunction() != nullptr) built.where = build(rule->disjunction());
    return built;
  }
};

}  // namespace vigil::syntax
