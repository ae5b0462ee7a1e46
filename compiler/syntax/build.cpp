#include "vigil/syntax/build.h"

#include <VigilParser.h>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build_sentences.h"
#include "vigil/syntax/quotes.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;

class Builder : SentenceBuilder {
 public:
  Builder(const std::vector<Token>& tokens, File& file) : SentenceBuilder(tokens), file_(file) {}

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
    Property property{std::move(name)};
    Parser::ProbabilityContext* share = rule->probability();
    if (rule->keying() != nullptr) property.per = keying(rule->keying());
    if (rule->formula() != nullptr) {
      property.body = build(rule->formula());
      property.span = span(rule->formula());
      if (share != nullptr) property.span.end = span(share).end;
    } else if (rule->sentence() != nullptr) {
      property.body = sentence(rule->sentence());
      property.span = span(rule->sentence());
      if (stop != nullptr && token(stop->start).text == ".") property.span.end = span(stop).end;
      share = rule->sentence()->probability();
    } else {
      return;
    }
    if (share != nullptr) property.probability = probability(share);
    file_.properties.push_back(std::move(property));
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

  Keying keying(Parser::KeyingContext* rule) const {
    Keying built;
    for (Parser::PathContext* key : rule->paths()->path()) built.keys.push_back(path(key));
    built.until = condition(rule->condition());
    if (rule->idle() != nullptr) built.idle = build(rule->idle()->bound());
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
