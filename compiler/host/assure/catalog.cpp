#include <utility>

#include "vigil/host/assure/inside.h"
#include "vigil/host/vet.h"
#include "vigil/pipeline/functions.h"

namespace vigil::host {
namespace {

Compilation messages_of(const std::vector<Diagnostic>& diagnostics,
                        const features::Catalog& catalog) {
  Compilation messages;
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic, catalog.source(), messages);
  return messages;
}

Added account_of(const features::Added& added, const features::Catalog& catalog) {
  Compilation messages = messages_of(added.diagnostics, catalog);
  return {features::names_of(catalog, added.features), std::move(messages.errors),
          std::move(messages.warnings)};
}

check::Options without_python(const std::vector<Setting>& settings) {
  check::Options options = options_for(settings);
  options.allow_python = false;
  return options;
}

}  // namespace

Catalog::Catalog(const std::vector<Setting>& settings, const Functions& functions)
    : data_(std::make_shared<Data>(Data{features::Catalog(without_python(settings)), functions})) {}

Added Catalog::add_path(const std::string& path) {
  auto grown = std::make_shared<Data>(*data_);
  const features::Added added = grown->catalog.add_path(path);
  data_ = grown;
  return account_of(added, grown->catalog);
}

Added Catalog::add_text(std::string_view text, std::string_view name) {
  auto grown = std::make_shared<Data>(*data_);
  const features::Added added = grown->catalog.add_text({std::string(name), std::string(text)});
  data_ = grown;
  return account_of(added, grown->catalog);
}

std::vector<Feature> Catalog::features() const {
  std::vector<Feature> all;
  for (const features::Feature& one : data_->catalog.features()) {
    all.push_back({one.name, one.place, one.rank, one.provides, one.needs, one.excludes,
                   one.requirements, one.implementation ? one.implementation->library : ""});
  }
  return all;
}

checks::Options Inside::options_of(const Catalog& catalog, const Bounds& bounds) {
  // The checks name a function that is left without code.
  const auto supply = [data = catalog.data_](logic::Spec& spec) {
    for (logic::Function& function : spec.functions) {
      const auto found = data->functions.find(function.name);
      if (found != data->functions.end() && found->second)
        pipeline::supply(function, found->second);
    }
  };
  return {.bounds = {.steps = bounds.steps,
                     .preemptions = bounds.preemptions,
                     .paths = bounds.paths,
                     .time = within_reason(bounds.search_time),
                     .stop = bounds.stop},
          .solver_time = within_reason(bounds.solver_time),
          .hang = within_reason(bounds.hang),
          .accepts_cut_off = bounds.accept_cut_off,
          .accepts_unimplemented = bounds.accept_unimplemented,
          .supply = supply};
}

std::vector<Error> Inside::errors_of(const Catalog& catalog,
                                     const std::vector<std::string>& repository) {
  features::Catalog whole = of(catalog);
  if (!repository.empty()) whole.add_paths(repository);
  std::vector<Diagnostic> loose = whole.loose_ends();
  std::erase_if(loose, [&](const Diagnostic& one) {
    return one.span && one.span->begin >= of(catalog).source().text.size();
  });
  return messages_of(loose, whole).errors;
}

}  // namespace vigil::host
