#include "vigil/features/catalog.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "vigil/diagnostics/mistake.h"
#include "vigil/features/contents.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::features {
namespace {

void check_resources(const syntax::File& file, std::vector<Diagnostic>& found) {
  if (file.resources.empty()) return;
  std::vector<std::string> declared;
  std::set<std::string> folded;
  for (const syntax::Word& resource : file.resources) {
    declared.push_back(resource.text);
    folded.insert(trace::fold_name(resource.text));
  }
  for (const syntax::Feature& feature : file.features) {
    for (const syntax::Feature::Use& use : feature.uses) {
      const auto& [name, span] = use.resource;
      if (folded.contains(trace::fold_name(name))) continue;
      const std::optional<std::string> nearest = trace::nearest_name(name, declared);
      found.push_back(
          error_at(span, fmt::format("'{}' is not a declared resource", name),
                   nearest ? fmt::format("did you mean '{}'?", *nearest)
                           : fmt::format("declare it: 'resource {};'", trace::as_written(name))));
    }
  }
}

}  // namespace

Catalog::Catalog(check::Options options) {
  contents_ = std::make_shared<Contents>(Contents{std::move(options)});
}

std::vector<Diagnostic> Catalog::loose_ends() const {
  std::vector<Diagnostic> found = contents_->idle_settings;
  check_resources(contents_->file, found);
  const auto look_for = [&](const syntax::Word& word, std::string_view effect) {
    if (!providers(word.text).empty()) return;
    const std::optional<std::string> meant = nearest(word.text);
    found.push_back(warning_at(
        word.span, fmt::format("no feature provides '{}', so {}", word.text, effect),
        meant ? fmt::format("did you mean '{}'?", *meant) : "add a file with a feature that does"));
  };
  for (const syntax::Feature& feature : contents_->file.features) {
    for (const syntax::Word& need : feature.needs) look_for(need, "this need cannot be met");
    for (const syntax::Word& rival : feature.excludes) look_for(rival, "this excludes nothing");
  }
  return found;
}

std::span<const Feature> Catalog::features() const { return contents_->features; }

const Source& Catalog::source() const { return contents_->source; }

Source Catalog::file_of(FeatureId id) const {
  const Contents::Home& home = contents_->homes.at(id);
  return {home.name, std::string(source()[home.text])};
}

std::string Catalog::event_field() const {
  const std::vector<syntax::Word>& declared = contents_->file.events;
  return contents_->options.event.value_or(declared.empty() ? "event" : declared.front().text);
}

std::optional<FeatureId> Catalog::find(std::string_view name) const {
  const std::span<const Feature> known = features();
  const auto found = std::ranges::find(known, name, &Feature::name);
  if (found == known.end()) return std::nullopt;
  return found - known.begin();
}

std::vector<FeatureId> Catalog::providers(std::string_view what) const {
  std::vector<FeatureId> found;
  for (FeatureId id = 0; id < size(); ++id) {
    const Feature& feature = (*this)[id];
    if (feature.name == what || std::ranges::count(feature.provides, what) > 0) found.push_back(id);
  }
  return found;
}

std::optional<std::string> Catalog::nearest(std::string_view what) const {
  std::vector<std::string> names;
  for (const Feature& feature : features()) {
    names.insert(names.end(), feature.provides.begin(), feature.provides.end());
    names.push_back(feature.name);
  }
  return trace::nearest_name(what, names);
}

Configuration Catalog::all() const {
  Configuration ids(size());
  std::iota(ids.begin(), ids.end(), FeatureId{0});
  return ids;
}

std::optional<Configuration> configuration_of(const Catalog& catalog,
                                              const std::vector<std::string>& names,
                                              std::string& error) {
  std::set<FeatureId> ids;
  for (const std::string& name : names) {
    if (const std::optional<FeatureId> id = catalog.find(name)) {
      ids.insert(*id);
      continue;
    }
    const std::vector<std::string> known = names_of(catalog, catalog.all());
    error = "no feature is named " + trace::excerpt(name);
    if (const std::optional<std::string> nearest = trace::nearest_name(name, known)) {
      error += "\n  help: did you mean " + trace::excerpt(*nearest) + "?";
    } else if (!known.empty()) {
      error += "\n  help: the features are " + trace::listing(known);
    }
    return std::nullopt;
  }
  return Configuration(ids.begin(), ids.end());
}

std::vector<std::string> names_of(const Catalog& catalog, const Configuration& configuration) {
  std::vector<std::string> names;
  names.reserve(configuration.size());
  for (const FeatureId id : configuration) names.push_back(catalog[id].name);
  return names;
}

}  // namespace vigil::features
