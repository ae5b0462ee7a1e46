#include "vigil/checks/survey.h"

#include <algorithm>
#include <map>

namespace vigil::checks {
namespace {

/// The largest go first, since each that passes answers for its subsets.
void survey_requirements(Survey& found, Assessor& assessor, const SurveyRequest& request) {
  for (std::size_t done = 0; done < found.rows.size(); ++done) {
    Assessment& one = found.rows[found.rows.size() - 1 - done].assessment;
    if (request.progress) request.progress(1, done, one.configuration);
    const auto start = Budget::Clock::now();
    one.requirements = assessor.check_requirements(one.configuration, request.budget);
    one.elapsed += Budget::Clock::now() - start;
  }
}

void survey_paths(Survey& found, Assessor& assessor, const SurveyRequest& request) {
  const features::Context context = request.context.value_or(features::Context());
  for (std::size_t done = 0; done < found.rows.size(); ++done) {
    Survey::Row& row = found.rows[done];
    Assessment& one = row.assessment;
    if (request.progress) request.progress(3, done, one.configuration);
    const auto start = Budget::Clock::now();
    one.paths = assessor.check_paths(one.configuration, context, request.budget);
    if (request.context) {
      one.context = assessor.check_context(one.configuration, context);
    } else if (one.paths.search && !one.paths.search->context_read.empty()) {
      // What the code does with no context says nothing of what it does in one.
      one.paths = {.outcome = Outcome::NotShown,
                   .unimplemented = one.paths.unimplemented,
                   .lacks = one.paths.search->context_read};
    }
    row.outcome = request.context ? one.outcome() : behaviour_of(one);
    one.elapsed += Budget::Clock::now() - start;
  }
}

void mark_smallest_failures(Survey& found, const configure::Menu& menu) {
  std::map<Configuration, Outcome> outcomes;
  for (const Survey::Row& row : found.rows) {
    outcomes[row.assessment.configuration] = behaviour_of(row.assessment);
  }
  const Judge look_up = [&](const Configuration& some) {
    return outcomes.contains(some) ? outcomes[some] : Outcome::Skipped;
  };
  std::vector<const Configuration*> smallest;
  for (Survey::Row& row : found.rows) {
    const Configuration& own = row.assessment.configuration;
    const auto is_within = [&](const Configuration* some) {
      return std::ranges::includes(own, *some);
    };
    if (look_up(own) != Outcome::Fails || std::ranges::any_of(smallest, is_within)) continue;
    smallest.push_back(&own);
    row.is_smallest_failure = true;
    row.interaction = interaction_in(row.assessment, menu, look_up);
  }
}

}  // namespace

Demands demands_of(const features::Catalog& catalog, const Configuration& configuration) {
  Demands demands;
  for (const features::FeatureId id : configuration) {
    for (const features::Use& use : catalog[id].uses) {
      const auto total = std::ranges::find(demands.uses, use.resource, &features::Use::resource);
      if (total == demands.uses.end()) {
        demands.uses.push_back(use);
      } else {
        total->amount = total->amount + use.amount;
      }
    }
    const std::string& when = catalog[id].when;
    if (!when.empty() && std::ranges::count(demands.conditions, when) == 0) {
      demands.conditions.push_back(when);
    }
  }
  return demands;
}

std::size_t Survey::count(Outcome outcome) const {
  return std::ranges::count(rows, outcome, &Row::outcome);
}

Outcome Survey::outcome() const {
  Outcome weightiest = unusable.empty() ? Outcome::Passes : Outcome::Fails;
  for (const Row& row : rows) weightiest = std::max(weightiest, row.outcome);
  return weightiest;
}

std::optional<std::vector<Configuration>> permitted_among(const configure::Menu& menu,
                                                          const Configuration& among,
                                                          std::size_t most) {
  configure::Menu some;
  for (const features::FeatureId id : among) some.push_back(menu[id]);
  std::vector<Configuration> permitted;
  configure::each_permitted(some, [&](Configuration places) {
    for (std::size_t& place : places) place = among[place];
    permitted.push_back(std::move(places));
    return permitted.size() <= most;
  });
  if (permitted.size() > most) return std::nullopt;
  return permitted;
}

Survey survey(Assessor& assessor, const SurveyRequest& request) {
  const auto start = Budget::Clock::now();
  Survey found{.unusable = request.among, .has_context = request.context.has_value()};
  for (const Configuration& configuration : request.permitted) {
    found.rows.push_back({Assessment{configuration}});
    for (const features::FeatureId id : configuration) std::erase(found.unusable, id);
  }
  survey_requirements(found, assessor, request);
  survey_paths(found, assessor, request);
  mark_smallest_failures(found, assessor.menu());
  found.elapsed = Budget::Clock::now() - start;
  return found;
}

}  // namespace vigil::checks
