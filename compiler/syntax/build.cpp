#include "vigil/syntax/build.h"

#include <VigilParser.h>

#include <span>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build_claims.h"
#include "vigil/syntax/build_features.h"
#include "vigil/syntax/build_sentences.h"
#include "vigil/syntax/python.h"
#include "vigil/syntax/quotes.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;

class Builder : SentenceBuilder {
 public:
  Builder(const std::vector<Token>& tokens, File& file)
      : SentenceBuilder(tokens), claims_(tokens), features_(tokens), file_(file) {}

  void add(Parser::DeclarationContext* rule) {
    if (rule->clock() != nullptr) add(rule->clock());
    if (Parser::PeriodContext* period = rule->period()) {
      file_.periods.push_back({build(period->bound()), std::nullopt, span(period)});
    }
    if (rule->event() != nullptr) file_.events.push_back(path(rule->event()->path()));
    if (Parser::LinesContext* lines = rule->lines()) {
      file_.lines.push_back({word(lines->stop), lines->STRING() != nullptr});
    }
    if (rule->field() != nullptr) add(rule->field());
    if (Parser::DefinitionContext* definition = rule->definition()) {
      (token(definition->keyword).text == "let" ? file_.lets : file_.constants)
          .push_back({word(definition->name()->start), build(definition->formula())});
    }
    if (rule->external() != nullptr) add(rule->external());
    if (rule->imports() != nullptr) add(rule->imports());
    if (Parser::ResourcesContext* resources = rule->resources()) {
      for (auto* name : resources->paths()->path()) file_.resources.push_back(path(name));
    }
    if (Parser::PropertyContext* property = rule->property()) {
      add_property(word(property->title()->start), property, rule->terminator());
    }
  }

  void add(Parser::FeatureContext* rule, std::vector<Diagnostic>& errors) {
    const Feature& feature = file_.features.emplace_back(features_.feature(rule, errors));
    const std::size_t first = file_.properties.size();
    for (Parser::DeclarationContext* declaration : rule->declaration()) {
      attempt(errors, [&] {
        features_.admit(declaration);
        add(declaration);
      });
    }
    for (Property& property : std::span(file_.properties).subspan(first)) {
      std::string& name = property.name->text;
      if (!name.empty()) name.insert(0, feature.name.text + ".");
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
    } else if (rule->claim() != nullptr) {
      property.body = claims_.claim(rule->claim());
      property.span = span(rule->claim());
    } else {
      return;
    }
    if (share != nullptr) property.probability = probability(share);
    file_.properties.push_back(std::move(property));
  }

 private:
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
    if (rule->clockFormat() != nullptr) clock.format = word(rule->clockFormat()->stop);
    if (rule->clockZone() != nullptr) clock.zone = word(rule->clockZone()->stop);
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

  void add(Parser::ExternalContext* rule) {
    External external{word(rule->name()->start), {}, word(rule->stop)};
    for (Parser::ParameterContext* parameter : rule->parameter()) {
      external.parameters.push_back({std::nullopt, word(parameter->stop)});
      if (parameter->name() != nullptr) external.parameters.back().name = word(parameter->start);
    }
    file_.externals.push_back(std::move(external));
  }

  /// The statement will be run, so it is put together from words that can only be names.
  std::string python_name(const antlr4::ParserRuleContext* rule, bool dotted) const {
    std::string name;
    for (const Token* part = &token(rule->start); part <= &token(rule->stop); ++part) {
      const std::string_view text = std::string_view(part->text).substr(name.empty() ? 0 : 1);
      if (!is_python_name(text)) fail(part->span, "this is not a name in Python");
      if (!name.empty() && !dotted) fail(span(rule), "what is taken from a module has no dots");
      name += part->text;
    }
    return name;
  }

  void add(Parser::ImportsContext* rule) {
    const bool from = rule->path() != nullptr;
    std::string text = from ? "from " + python_name(rule->path(), true) + " import" : "import";
    for (Parser::ImportedContext* one : rule->imported()) {
      text += " " + python_name(one->path(), !from);
      if (one->name() != nullptr) text += " as " + python_name(one->name(), false);
      text += ',';
    }
    text.pop_back();
    file_.imports.push_back({std::move(text), span(rule)});
  }

  Keying keying(Parser::KeyingContext* rule) const {
    Keying built;
    for (Parser::PathContext* key : rule->paths()->path()) built.keys.push_back(path(key));
    built.until = condition(rule->condition());
    if (rule->idle() != nullptr) built.idle = build(rule->idle()->bound());
    return built;
  }

  ClaimBuilder claims_;
  FeatureBuilder features_;
  File& file_;
};

}  // namespace

File build_tree(antlr4::ParserRuleContext& root, const std::vector<Token>& tokens,
                std::vector<Diagnostic>& errors) {
  File file;
  file.tokens = tokens;
  Builder builder(tokens, file);
  for (antlr4::tree::ParseTree* child : root.children) {
    if (auto* declaration = dynamic_cast<Parser::DeclarationContext*>(child)) {
      attempt(errors, [&] { builder.add(declaration); });
    } else if (auto* feature = dynamic_cast<Parser::FeatureContext*>(child)) {
      builder.add(feature, errors);
    }
  }
  if (auto* bare = dynamic_cast<Parser::BareContext*>(&root)) {
    attempt(errors, [&] { builder.add_property(std::nullopt, bare, bare->terminator()); });
  }
  return file;
}

}  // namespace vigil::syntax
