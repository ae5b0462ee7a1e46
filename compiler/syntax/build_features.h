// The part of build.cpp that makes a Feature.
#pragma once

#include <VigilParser.h>
#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/build_sentences.h"

namespace vigil::syntax {

class FeatureBuilder : SentenceBuilder {
 public:
  explicit FeatureBuilder(const std::vector<Token>& tokens) : SentenceBuilder(tokens) {}

  /// Without its declarations. A clause that adds to `errors` is left out.
  Feature feature(Parser::FeatureContext* rule, std::vector<Diagnostic>& errors) const {
    Feature built{word(rule->name()->start), span(rule)};
    std::map<std::string, Span> seen;
    for (Parser::ClauseContext* clause : rule->clause()) {
      attempt(errors, [&] {
        const Token& keyword = token(clause->start);
        if (const auto [first, is_new] = seen.try_emplace(keyword.text, keyword.span); !is_new) {
          fail(keyword.span, fmt::format("'{}' is given twice in this feature", keyword.text),
               help_with_repeated(keyword.text), {{first->second, "it is first given here"}});
        }
        add(clause, keyword.text, built);
      });
    }
    return built;
  }

  /// Fails if the declaration cannot stand in a feature.
  void admit(Parser::DeclarationContext* rule) const {
    if (rule->definition() != nullptr || rule->property() != nullptr) return;
    const Token& keyword = token(rule->start);
    fail(keyword.span,
         fmt::format("'{}' is shared by all features, so it cannot stand in one", keyword.text),
         "move it before the feature");
  }

 private:
  static std::string help_with_repeated(const std::string& keyword) {
    if (keyword == "when") return "join the conditions with 'and'";
    if (keyword == "rank" || keyword == "implementation") return "keep one of them";
    return "make them one list, with commas";
  }

  void add(Parser::ClauseContext* rule, const std::string& keyword, Feature& feature) const {
    if (rule->amount() != nullptr) feature.rank = amount(rule->amount());
    if (rule->formula() != nullptr) feature.when = build(rule->formula());
    for (Parser::UsageContext* use : rule->usage()) {
      feature.uses.push_back({path(use->path()), amount(use->amount())});
    }
    if (rule->library != nullptr) {
      feature.implementation = {word(rule->library), std::nullopt};
      if (rule->name() != nullptr) feature.implementation->symbol = word(rule->stop);
    }
    std::vector<Word>& list = keyword == "provides" ? feature.provides
                              : keyword == "needs"  ? feature.needs
                                                    : feature.excludes;
    for (Parser::ServiceContext* service : rule->service()) {
      list.push_back(service->path() != nullptr ? path(service->path()) : word(service->start));
    }
  }
};

}  // namespace vigil::syntax
