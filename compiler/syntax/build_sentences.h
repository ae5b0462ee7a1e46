// The part of build.cpp that makes a Sentence; a header for the same reason as build_formulas.h.
#pragma once

#include <VigilParser.h>

#include <optional>
#include <string>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build_formulas.h"
#include "vigil/syntax/tree.h"
#include "vigil/trace/names.h"

namespace vigil::syntax {

class SentenceBuilder : public FormulaBuilder {
 public:
  using FormulaBuilder::FormulaBuilder;

  Sentence sentence(Parser::SentenceContext* rule) const {
    Sentence built;
    if (rule->scope() != nullptr) built.scope = scope(rule->scope());
    if (rule->invariant() != nullptr) fill(built, rule->invariant());
    if (rule->occurrence() != nullptr) fill(built, rule->occurrence());
    if (rule->duration() != nullptr) fill(built, rule->duration());
    if (Parser::ConditionalContext* conditional = rule->conditional()) {
      built.cause = chain(conditional);
      if (conditional->response() != nullptr) fill(built, conditional->response());
      if (conditional->precedence() != nullptr) fill(built, conditional->precedence());
    }
    return built;
  }

  Probability probability(Parser::ProbabilityContext* rule) const {
    using Relation = Probability::Relation;
    const std::string& side = token(rule->side).text;
    const bool or_equal = rule->orEqual() != nullptr || side == "least" || side == "most";
    Probability built{or_equal ? Relation::AtMost : Relation::Below, amount(rule->amount()),
                      rule->percent != nullptr};
    if (side == "greater" || side == "least") {
      built.relation = or_equal ? Relation::AtLeast : Relation::Above;
    }
    if (rule->decimals != nullptr) add_decimals(built.amount, token(rule->decimals));
    return built;
  }

  std::optional<Expr> condition(Parser::ConditionContext* rule) const {
    if (rule == nullptr) return std::nullopt;
    return build(rule);
  }

  Expr amount(Parser::AmountContext* rule) const {
    const std::string sign = rule->minus != nullptr ? "-" : "";
    return {rule->name() != nullptr ? Expr::Kind::Name : Expr::Kind::Number, span(rule),
            sign + unquoted(token(rule->stop))};
  }

 private:
  using Pattern = Sentence::Pattern;

  static void add_decimals(Expr& whole, const Token& decimals) {
    const bool adjoins = decimals.span.begin == whole.span.end + 1;
    whole.span.end = decimals.span.end;
    if (!adjoins ||
        (whole.text + decimals.text).find_first_not_of("-0123456789") != std::string::npos) {
      fail(whole.span, "a probability is one number", "write it as 0.95, 0,95 or 95%");
    }
    whole.text += "." + decimals.text;
  }

  std::optional<Expr> without(Parser::WithoutContext* rule) const {
    return rule == nullptr ? std::nullopt : condition(rule->condition());
  }

  std::optional<Interval> timing(Parser::TimingContext* rule) const {
    if (rule == nullptr) return std::nullopt;
    Interval interval;
    interval.span = span(rule);
    if (rule->lower != nullptr) interval.lower = build(rule->lower);
    if (rule->upper != nullptr) interval.upper = build(rule->upper);
    return interval;
  }

  template <class Rule>
  Chain chain(Rule* rule) const {
    Chain built{build(rule->condition())};
    for (Parser::LinkContext* link : rule->link()) {
      built.links.push_back(
          {build(link->condition()), timing(link->timing()), without(link->without())});
    }
    return built;
  }

  Scope scope(Parser::ScopeContext* rule) const {
    Scope built{Scope::Kind::Globally, condition(rule->opens), condition(rule->closes)};
    const std::string keyword = trace::fold_name(token(rule->keyword).text);
    if (keyword == "before") built.kind = Scope::Kind::Before;
    if (keyword == "between") built.kind = Scope::Kind::Between;
    if (keyword == "after") {
      built.kind = built.closes ? Scope::Kind::AfterUntil : Scope::Kind::After;
    }
    return built;
  }

  void fill(Sentence& built, Parser::InvariantContext* rule) const {
    built.pattern = token(rule->how).text == "always" ? Pattern::Always : Pattern::Never;
    built.subject = {build(rule->condition())};
    built.time = timing(rule->timing());
  }

  void fill(Sentence& built, Parser::OccurrenceContext* rule) const {
    built.subject = {build(rule->condition())};
    if (Parser::AtMostContext* at_most = rule->atMost()) {
      built.pattern = at_most->rows != nullptr ? Pattern::AtMostRows : Pattern::AtMostRuns;
      built.most = amount(at_most->amount());
      built.time = timing(at_most->timing());
    } else if (rule->instant() != nullptr) {
      built.pattern = Pattern::After;
      built.length = build(rule->instant()->bound());
    } else if (rule->longRun() != nullptr) {
      built.pattern = Pattern::LongRun;
    } else if (Parser::LastingContext* lasting = rule->lasting()) {
      built.pattern = Pattern::Until;
      built.cause = std::exchange(built.subject, {build(lasting->condition())});
      built.time = timing(lasting->timing());
    } else if (Parser::RecurringContext* recurring = rule->recurring()) {
      built.pattern = Pattern::Repeatedly;
      if (recurring->bound() != nullptr) built.length = build(recurring->bound());
    } else {
      built.pattern = Pattern::Eventually;
      built.time = timing(rule->timing());
    }
  }

  void fill(Sentence& built, Parser::DurationContext* rule) const {
    const std::string& side = token(rule->side).text;
    built.pattern = side == "least"  ? Pattern::LastsAtLeast
                    : side == "most" ? Pattern::LastsAtMost
                                     : Pattern::LastsLessThan;
    built.subject = {build(rule->condition())};
    built.length = build(rule->bound());
  }

  void fill(Sentence& built, Parser::ResponseContext* rule) const {
    built.pattern = rule->continually != nullptr ? Pattern::Continually : Pattern::Response;
    built.subject = chain(rule);
    built.time = timing(rule->timing());
    built.without = without(rule->without());
  }

  void fill(Sentence& built, Parser::PrecedenceContext* rule) const {
    built.pattern = Pattern::Precedence;
    built.subject = chain(rule);
    built.time = timing(rule->timing());
    built.without = without(rule->without());
    if (rule->closing() != nullptr) built.repeated = build(rule->closing()->condition());
  }
};

}  // namespace vigil::syntax
