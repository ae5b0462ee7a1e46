#include "vigil/syntax/build.h"

#include <VigilParser.h>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build_formulas.h"
#include "vigil/syntax/quotes.h"
#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;
using Pattern = Sentence::Pattern;

class Builder : FormulaBuilder {
 public:
  Builder(const std::vector<Token>& tokens, File& file) : FormulaBuilder(tokens), file_(file) {}

  void add(Parser::DeclarationContext* rule) {
    if (rule->clock() != nullptr) add(rule->clock());
    if (Parser::PeriodContext* period = rule->period()) {
      file_.periods.push_back({build(period->bound()), std::nullopt, span(period)});
    }
    if (rule->event() != nullptr) file_.events.push_back(path(rule->event()->path()));
    if (rule->field() != nullptr) add(rule->field());
    if (Parser::DefinitionContext* definition = rule->definition()) {
      (token(definition->keyword).text == "let" ? file_.lets : file_.constants)
          .push_back({word(definition->name()->start), build(definition->formula())});
    }
    if (Parser::PropertyContext* property = rule->property()) {
      add_property(word(property->title()->start), property, rule->terminator());
    }
  }

  /// `rule` is a property or a bare.
  template <class Rule>
  void add_property(std::optional<Word> name, Rule* rule, Parser::TerminatorContext* stop) {
    if (rule->formula() != nullptr) {
      file_.properties.push_back({std::move(name), build(rule->formula()), span(rule->formula())});
    } else if (rule->sentence() != nullptr) {
      Span whole = span(rule->sentence());
      if (stop != nullptr && token(stop->start).text == ".") whole.end = span(stop).end;
      file_.properties.push_back({std::move(name), sentence(rule->sentence()), whole});
    }
  }

 private:
  Word word(const antlr4::Token* read) const { return {unquoted(token(read)), token(read).span}; }

  Word path(Parser::PathContext* rule) const {
    Word whole{word(rule->start).text, span(rule)};
    for (auto* member : rule->MEMBER()) whole.text += "." + word(member->getSymbol()).text;
    return whole;
  }

  void add(Parser::ClockContext* rule) {
    Clock clock;
    clock.span = span(rule);
    if (Parser::PathsContext* paths = rule->paths()) {
      clock.rows = paths->start == paths->stop && token(paths->start).text == "rows";
      if (!clock.rows) {
        for (Parser::PathContext* field : paths->path()) clock.fields.push_back(path(field));
      }
    }
    if (rule->clockUnit() != nullptr) {
      clock.unit = trace::parse_time_unit(token(rule->clockUnit()->stop).text);
    }
    if (rule->STRING() != nullptr) clock.format = word(rule->STRING()->getSymbol());
    file_.clocks.push_back(std::move(clock));
  }

  void add(Parser::FieldContext* rule) {
    Field field;
    field.hold = rule->hold != nullptr;
    if (Parser::FieldTypeContext* type = rule->fieldType()) {
      field.type = word(type->start);
      for (auto* choice : type->choice()) field.choices.push_back(word(choice->start));
    }
    for (Parser::PathContext* name : rule->paths()->path()) {
      field.name = path(name);
      file_.fields.push_back(field);
    }
  }

  std::optional<Expr> condition(Parser::ConditionContext* rule) const {
    if (rule == nullptr) return std::nullopt;
    return build(rule);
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

  Scope scope(Parser::ScopeContext* rule) const {
    Scope built{Scope::Kind::Globally, condition(rule->opens), condition(rule->closes)};
    const std::string keyword = trace::fold_name(token(rule->keyword).text);
    if (keyword == "before") built.kind = Scope::Kind::Before;
    if (keyword == "between") built.kind = Scope::Kind::Between;
    if (keyword == "after")
      built.kind = built.closes ? Scope::Kind::AfterUntil : Scope::Kind::After;
    return built;
  }

  Sentence sentence(Parser::SentenceContext* rule) const {
    Sentence built;
    if (rule->scope() != nullptr) built.scope = scope(rule->scope());
    if (Parser::InvariantContext* invariant = rule->invariant()) {
      built.pattern = token(invariant->how).text == "always" ? Pattern::Always : Pattern::Never;
      built.subject = build(invariant->condition());
      built.time = timing(invariant->timing());
    } else if (Parser::ExistenceContext* existence = rule->existence()) {
      built.pattern = Pattern::Eventually;
      built.subject = build(existence->condition());
      built.time = timing(existence->timing());
    } else if (Parser::ResponseContext* response = rule->conditional()->response()) {
      built.pattern = response->continually != nullptr ? Pattern::Continually : Pattern::Response;
      built.trigger = build(rule->conditional()->condition());
      built.subject = build(response->condition());
      built.time = timing(response->timing());
      built.without = without(response->without());
    } else {
      Parser::PrecedenceContext* precedence = rule->conditional()->precedence();
      built.pattern = Pattern::Precedence;
      built.trigger = build(rule->conditional()->condition());
      built.subject = build(precedence->cause);
      built.time = timing(precedence->timing());
      built.without = without(precedence->without());
      built.repeated = condition(precedence->effect);
    }
    return built;
  }

  File& file_;
};

}  // namespace

File build_tree(antlr4::ParserRuleContext& root, const std::vector<Token>& tokens,
                std::vector<Diagnostic>& errors) {
  File file;
  file.tokens = tokens;
  Builder builder(tokens, file);
  for (auto* declaration : root.getRuleContexts<Parser::DeclarationContext>()) {
    attempt(errors, [&] { builder.add(declaration); });
  }
  if (auto* bare = dynamic_cast<Parser::BareContext*>(&root)) {
    attempt(errors, [&] { builder.add_property(std::nullopt, bare, bare->terminator()); });
  }
  return file;
}

}  // namespace vigil::syntax
