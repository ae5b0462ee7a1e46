#include "vigil/features/join.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"

namespace vigil::features {
namespace {

using syntax::Word;

std::optional<std::string> text_in(const std::optional<Word>& word) {
  return word ? std::optional(word->text) : std::nullopt;
}

std::vector<std::string> texts_in(const std::vector<Word>& words) {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const Word& word : words) texts.push_back(word.text);
  return texts;
}

/// A declaration that all files share.
struct SharedDeclaration {
  std::string subject;
  Span span;
  std::string key = {};  ///< Those with one key declare one thing.
};

SharedDeclaration shared(const syntax::Clock& clock) { return {"the clock", clock.span}; }
SharedDeclaration shared(const syntax::Interval& period) { return {"the period", period.span}; }
SharedDeclaration shared(const Word& event) { return {"the event field", event.span}; }
SharedDeclaration shared(const syntax::Lines& lines) { return {"'lines'", lines.word.span}; }
SharedDeclaration shared(const syntax::Field& field) {
  return {fmt::format("the field '{}'", field.name.text), field.name.span,
          trace::fold_name(field.name.text)};
}
SharedDeclaration shared(const syntax::External& external) {
  return {fmt::format("the extern '{}'", external.name.text), external.name.span,
          external.name.text};
}

auto substance(const syntax::Clock& clock) {
  return std::tuple(texts_in(clock.fields), clock.rows, clock.unit, text_in(clock.format),
                    text_in(clock.zone));
}
auto substance(const syntax::Interval& period) {
  return std::tuple(period.lower->text, period.lower->unit);
}
auto substance(const Word& event) { return trace::fold_name(event.text); }
auto substance(const syntax::Lines& lines) { return std::tuple(lines.word.text, lines.is_pattern); }
auto substance(const syntax::Field& field) {
  return std::tuple(field.name.text, text_in(field.type), texts_in(field.choices), field.hold);
}
auto substance(const syntax::External& external) {
  std::vector<std::string> types{external.result.text};
  for (const auto& parameter : external.parameters) types.push_back(parameter.type.text);
  return types;
}

/// Those of `own` that `known` lacks.
template <class Declaration>
std::vector<Declaration> news_among(const std::vector<Declaration>& own,
                                    const std::vector<Declaration>& known,
                                    std::vector<Diagnostic>& errors) {
  std::vector<Declaration> news;
  for (const Declaration& declaration : own) {
    const SharedDeclaration self = shared(declaration);
    const Declaration* rival = nullptr;
    bool is_known = false;
    for (const Declaration& other : known) {
      if (shared(other).key != self.key) continue;
      rival = &other;
      is_known = is_known || substance(other) == substance(declaration);
    }
    if (rival == nullptr) {
      news.push_back(declaration);
    } else if (!is_known) {
      errors.push_back(error_at(self.span, self.subject + " is declared otherwise in another file",
                                "features are checked on one trace, so declare it alike in both"));
      errors.back().notes.push_back({shared(*rival).span, "it is first declared here"});
    }
  }
  return news;
}

template <class Item>
void append_to(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

std::vector<Diagnostic> join(syntax::File& joined, const syntax::File& file) {
  std::vector<Diagnostic> errors;
  const auto clocks = news_among(file.clocks, joined.clocks, errors);
  const auto periods = news_among(file.periods, joined.periods, errors);
  const auto events = news_among(file.events, joined.events, errors);
  const auto lines = news_among(file.lines, joined.lines, errors);
  const auto fields = news_among(file.fields, joined.fields, errors);
  const auto externals = news_among(file.externals, joined.externals, errors);
  if (!errors.empty()) return errors;

  append_to(joined.clocks, clocks);
  append_to(joined.periods, periods);
  append_to(joined.events, events);
  append_to(joined.lines, lines);
  append_to(joined.fields, fields);
  append_to(joined.externals, externals);
  append_to(joined.constants, file.constants);
  append_to(joined.lets, file.lets);
  append_to(joined.imports, file.imports);
  append_to(joined.properties, file.properties);
  append_to(joined.tokens, file.tokens);
  append_to(joined.resources, file.resources);
  append_to(joined.features, file.features);
  append_to(joined.parts, file.parts);
  return errors;
}

}  // namespace vigil::features
