// Whether features that fail together pass alone.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "vigil/checks/assessor.h"

namespace vigil::checks {

/// A feature that no other of the configuration needs, with those of them that it needs.
struct Part {
  features::FeatureId feature;
  Configuration configuration;
  Outcome outcome = Outcome::Skipped;  ///< Alone, of the first and the third check.
};

struct Interaction {
  std::vector<Part> parts;  ///< Two or more.
  /// If each part passes alone: the features of as few parts as were found to fail together.
  Configuration core;

  [[nodiscard]] bool is_one() const { return !core.empty(); }
};

/// The weightier of the first and third checks, which is what features can do to one another.
Outcome behaviour_of(const Assessment& assessment);

using Judge = std::function<Outcome(const Configuration&)>;

/// Nothing, unless the requirements or the paths fail and there are several parts.
std::optional<Interaction> interaction_in(const Assessment& assessment, const configure::Menu& menu,
                                          const Judge& judge);
std::optional<Interaction> interaction_in(const Assessment& assessment, Assessor& assessor,
                                          const features::Context& context,
                                          const Budget& budget = {});

}  // namespace vigil::checks
