#include "vigil/check/features.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "vigil/check/amounts.h"
#include "vigil/check/declarations.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/features.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

void check_services(std::span<const syntax::Word> list) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i].text.empty()) fail(list[i].span, "a name cannot be empty");
    if (std::ranges::count(list.first(i), list[i].text, &syntax::Word::text) > 0) {
      fail(list[i].span, fmt::format("'{}' is listed twice", list[i].text));
    }
  }
}

void check_relations(const syntax::Feature& feature) {
  for (const auto* list : {&feature.provides, &feature.needs, &feature.excludes}) {
    check_services(*list);
  }
  for (const syntax::Word& excluded : feature.excludes) {
    if (excluded.text == feature.name.text) fail(excluded.span, "a feature cannot exclude itself");
    const auto need = std::ranges::find(feature.needs, excluded.text, &syntax::Word::text);
    if (need != feature.needs.end()) {
      fail(excluded.span, fmt::format("'{}' is both needed and excluded", excluded.text), "",
           {{need->span, "it is needed here"}});
    }
  }
}

void check_resource_is_new(const syntax::Feature::Use& use, std::map<std::string, Span>& seen) {
  const auto& [name, span] = use.resource;
  if (const auto [first, is_new] = seen.try_emplace(trace::fold_name(name), span); !is_new) {
    fail(span, fmt::format("'{}' is listed twice", name), "write the sum of the two amounts",
         {{first->second, "it is first listed here"}});
  }
}

void check_implementation(const syntax::Feature::Implementation& implementation) {
  const auto& [path, span] = implementation.library;
  if (path.empty() || path.find('\0') != std::string::npos) {
    fail(span, "expected the path of a shared library", "it counts from this file's folder");
  }
}

}  // namespace

bool check_feature_names(const syntax::File& file, std::vector<Diagnostic>& diagnostics) {
  const std::size_t before = diagnostics.size();
  std::map<std::string_view, Span> seen;
  for (const syntax::Feature& feature : file.features) {
    attempt(diagnostics, [&] {
      const auto& [name, span] = feature.name;
      if (name.find_first_of(".,") != std::string::npos) {
        fail(span, "a feature's name cannot hold a point or a comma");
      }
      if (const auto [first, is_new] = seen.try_emplace(name, span); !is_new) {
        fail(span, fmt::format("two features are named '{}'", name),
             "rename one; features that stand in for each other provide the same thing",
             {{first->second, "the first is here"}});
      }
    });
  }
  return diagnostics.size() == before;
}

std::vector<FeatureTerms> terms_of_features(Environment& environment) {
  std::vector<FeatureTerms> all;
  if (environment.file.features.empty()) return all;
  syntax::File definitions = environment.file;
  definitions.fields.clear();
  std::vector<Diagnostic>& diagnostics = environment.diagnostics;
  const Symbols& symbols = environment.symbols;
  for (const syntax::Feature& feature : environment.file.features) {
    FeatureTerms& terms = all.emplace_back();
    attempt(diagnostics, [&] { check_relations(feature); });
    std::map<std::string, Span> resources;
    for (const syntax::Feature::Use& use : feature.uses) {
      attempt(diagnostics, [&] {
        check_resource_is_new(use, resources);
        terms.amounts.push_back(quantity_of(use.amount, symbols));
      });
    }
    if (feature.rank) attempt(diagnostics, [&] { terms.rank = rank_of(*feature.rank, symbols); });
    if (feature.when) {
      attempt(diagnostics,
              [&] { terms.when = lower_when(*feature.when, definitions, environment); });
    }
    if (feature.implementation) {
      attempt(diagnostics, [&] { check_implementation(*feature.implementation); });
    }
  }
  return all;
}

syntax::File with_features(const syntax::File& file, const std::vector<std::string>& names) {
  std::vector<std::string> known;
  std::vector<Span> dropped;
  for (const syntax::Feature& feature : file.features) {
    known.push_back(feature.name.text);
    if (std::ranges::count(names, feature.name.text) == 0) dropped.push_back(feature.span);
  }
  if (known.empty()) fail(std::nullopt, "--features: the specification has no features");
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    const std::optional<std::string> nearest = trace::nearest_name(name, known);
    fail(std::nullopt, fmt::format("--features: no feature is named '{}'", name),
         nearest ? fmt::format("did you mean '{}'?", *nearest)
                 : "the features are " + trace::listing(known));
  }
  return syntax::without(file, dropped);
}

}  // namespace vigil::check
