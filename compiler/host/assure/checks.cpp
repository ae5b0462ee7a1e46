#include <charconv>
#include <utility>

#include "vigil/checks/words.h"
#include "vigil/host/assure/inside.h"

namespace vigil::host {
namespace {

Check check_of(checks::Outcome outcome, checks::Words words) {
  Check check{Check::Outcome::Error, std::move(words.summary), std::move(words.details)};
  switch (outcome) {
    case checks::Outcome::Passes: check.outcome = Check::Outcome::Passes; break;
    case checks::Outcome::Skipped: check.outcome = Check::Outcome::Skipped; break;
    case checks::Outcome::NotShown: check.outcome = Check::Outcome::NotShown; break;
    case checks::Outcome::Fails: check.outcome = Check::Outcome::Fails; break;
    case checks::Outcome::Error: break;
  }
  return check;
}

std::optional<double> number_in(const std::string& text) {
  double number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc() ? std::optional(number) : std::nullopt;
}

ContextCheck::Misfit misfit_of(const features::Misfit& found, const features::Catalog& catalog) {
  using Kind = ContextCheck::Misfit::Kind;
  ContextCheck::Misfit misfit{.text = features::describe(found, catalog)};
  if (const auto* shortage = std::get_if<features::Shortage>(&found)) {
    misfit.subject = shortage->resource;
    for (const auto& user : shortage->users) misfit.features.push_back(catalog[user.feature].name);
    misfit.by = number_in(features::to_string(shortage->excess()));
  } else if (const auto* unmet = std::get_if<features::Unmet>(&found)) {
    misfit.kind = Kind::Unmet;
    misfit.subject = unmet->condition;
    misfit.features = {catalog[unmet->feature].name};
    if (unmet->gaps.size() == 1) misfit.by = number_in(unmet->gaps.front().distance);
  } else {
    const auto& unknown = std::get<features::Unknown>(found);
    misfit.kind = Kind::Unknown;
    misfit.subject = unknown.name;
    misfit.features = features::names_of(catalog, unknown.features);
  }
  return misfit;
}

PathsCheck paths_of(const checks::PathsCheck& found, const features::Catalog& catalog) {
  PathsCheck check{check_of(found.outcome, checks::words_of(found, catalog))};
  if (!found.search) return check;
  const explore::Result& search = *found.search;
  check.paths = search.paths;
  check.complete = search.is_complete();
  check.shortest = search.is_shortest;
  if (search.finding) {
    for (const auto& one : search.finding->violations) check.violated.push_back(one.requirement);
  }
  if (search.trail) {
    check.steps = search.trail->steps.size();
    check.token = search.trail->token;
    for (const explore::Trail::Event& event : search.trail->events) {
      check.events.push_back({event.text, event.feature, event.task, event.place,
                              std::chrono::nanoseconds(event.time)});
    }
  }
  return check;
}

Assurance assurance_of(checks::Assessor& assessor, const features::Configuration& configuration,
                       const Context& context, const Bounds& bounds) {
  const checks::Assessment found = assessor.assess(
      configuration, Inside::of(context), {.stop = bounds.stop}, checks::Effort::EachCheck);
  const features::Catalog& catalog = assessor.catalog();
  Assurance assurance{
      .assured = found.is_assured(),
      .features = features::names_of(catalog, configuration),
      .requirements = {check_of(found.requirements.outcome, checks::words_of(found.requirements))},
      .context = {check_of(found.context.outcome, checks::words_of(found.context, catalog))},
      .paths = paths_of(found.paths, catalog),
      .text = checks::as_text(found, catalog),
      .json = checks::as_json(found, catalog)};
  for (const configure::Objection& objection : found.objections) {
    assurance.objections.push_back(configure::describe(assessor.menu(), objection));
  }
  for (const auto& named : found.requirements.at_fault) {
    assurance.requirements.at_fault.push_back(named.name);
  }
  for (const features::Misfit& misfit : found.context.misfits) {
    assurance.context.misfits.push_back(misfit_of(misfit, catalog));
  }
  return assurance;
}

/// Gives nothing if there are errors.
std::optional<features::Configuration> look_up(const Catalog& catalog, const Names& names,
                                               std::vector<Error>& errors) {
  errors = Inside::errors_of(catalog);
  std::string why = "the configuration names no feature";
  std::optional<features::Configuration> found;
  if (!names.empty()) found = features::configuration_of(Inside::of(catalog), names, why);
  if (!found) errors.push_back({why});
  return errors.empty() ? found : std::nullopt;
}

checks::Assessor assessor_for(const Catalog& catalog, const Bounds& bounds) {
  return checks::Assessor(Inside::of(catalog), Inside::options_of(catalog, bounds));
}

}  // namespace

Assurance assure(const Catalog& catalog, const Names& configuration, const Context& context,
                 const Bounds& bounds) {
  Assurance refused;
  const auto found = look_up(catalog, configuration, refused.errors);
  if (!found) return refused;
  checks::Assessor assessor = assessor_for(catalog, bounds);
  return assurance_of(assessor, *found, context, bounds);
}

std::vector<Error> assure_all(const Catalog& catalog, const Context& context,
                              const std::function<bool(const Assurance&)>& visit,
                              const Bounds& bounds) {
  std::vector<Error> errors = Inside::errors_of(catalog);
  if (Inside::of(catalog).size() == 0) errors.push_back({"the catalog has no feature"});
  if (!errors.empty()) return errors;
  checks::Assessor assessor = assessor_for(catalog, bounds);
  configure::each_permitted(assessor.menu(), [&](const configure::Selection& permitted) {
    return visit(assurance_of(assessor, permitted, context, bounds)) &&
           (bounds.stop == nullptr || !*bounds.stop);
  });
  return errors;
}

PathsCheck replay(const Catalog& catalog, const Names& configuration, const Context& context,
                  std::string_view token, const Bounds& bounds) {
  std::vector<Error> errors;
  const auto found = look_up(catalog, configuration, errors);
  if (!found) return {{Check::Outcome::Error, errors.front().text}};
  checks::Assessor assessor = assessor_for(catalog, bounds);
  return paths_of(assessor.replay(*found, Inside::of(context), token), assessor.catalog());
}

}  // namespace vigil::host
