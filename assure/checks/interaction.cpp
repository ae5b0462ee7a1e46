#include "vigil/checks/interaction.h"

#include <algorithm>
#include <set>

namespace vigil::checks {
namespace {

Configuration with_what_it_needs(const configure::Menu& menu, const Configuration& whole,
                                 features::FeatureId feature) {
  Configuration part{feature};
  for (std::size_t i = 0; i < part.size(); ++i) {
    for (const std::string& need : menu[part[i]].needs) {
      for (const features::FeatureId other : whole) {
        if (configure::supplies(menu[other], need) && std::ranges::count(part, other) == 0) {
          part.push_back(other);
        }
      }
    }
  }
  std::ranges::sort(part);
  return part;
}

std::vector<Part> parts_of(const configure::Menu& menu, const Configuration& whole) {
  std::vector<Part> parts;
  for (const features::FeatureId feature : whole) {
    const auto has_it = [&](const Part& part) {
      return std::ranges::binary_search(part.configuration, feature);
    };
    if (std::ranges::any_of(parts, has_it)) continue;
    const Configuration own = with_what_it_needs(menu, whole, feature);
    std::erase_if(parts,
                  [&](const Part& part) { return std::ranges::binary_search(own, part.feature); });
    parts.push_back({feature, own});
  }
  return parts;
}

Configuration union_of(const std::vector<Part>& parts) {
  std::set<features::FeatureId> all;
  for (const Part& part : parts) all.insert(part.configuration.begin(), part.configuration.end());
  return {all.begin(), all.end()};
}

/// Leaves out each part without which the rest still fail.
Configuration core_of(std::vector<Part> parts, const Judge& judge) {
  for (std::size_t i = parts.size(); i-- > 0 && parts.size() > 2;) {
    std::vector<Part> rest = parts;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    if (judge(union_of(rest)) == Outcome::Fails) parts = std::move(rest);
  }
  Configuration core;
  for (const Part& part : parts) core.push_back(part.feature);
  return core;
}

}  // namespace

Outcome behaviour_of(const Assessment& assessment) {
  return std::max(assessment.requirements.outcome, assessment.paths.outcome);
}

std::optional<Interaction> interaction_in(const Assessment& assessment, const configure::Menu& menu,
                                          const Judge& judge) {
  if (behaviour_of(assessment) != Outcome::Fails) return std::nullopt;
  Interaction found{parts_of(menu, assessment.configuration), {}};
  if (found.parts.size() < 2) return std::nullopt;
  for (Part& part : found.parts) part.outcome = judge(part.configuration);
  const auto passes = [](const Part& part) { return part.outcome == Outcome::Passes; };
  if (std::ranges::all_of(found.parts, passes)) found.core = core_of(found.parts, judge);
  return found;
}

std::optional<Interaction> interaction_in(const Assessment& assessment, Assessor& assessor,
                                          const features::Context& context, const Budget& budget) {
  return interaction_in(assessment, assessor.menu(), [&](const Configuration& some) {
    const Outcome first = assessor.check_requirements(some, budget).outcome;
    if (first == Outcome::Fails) return first;
    return std::max(first, assessor.check_paths(some, context, budget).outcome);
  });
}

}  // namespace vigil::checks
