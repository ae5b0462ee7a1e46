// Checks every permitted configuration ahead of time.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "vigil/checks/assessor.h"
#include "vigil/checks/interaction.h"

namespace vigil::checks {

/// What a configuration asks of a context.
struct Demands {
  std::vector<features::Use> uses;      ///< The totals.
  std::vector<std::string> conditions;  ///< Each `when`, once.
};

Demands demands_of(const features::Catalog& catalog, const Configuration& configuration);

struct Survey {
  struct Row {
    /// With no context, the second check is Skipped, and paths that read one are NotShown.
    Assessment assessment;
    Outcome outcome = Outcome::Skipped;  ///< Of the checks that were made.
    /// Its requirements or paths fail, and those of none of its permitted subsets do.
    bool is_smallest_failure = false;
    std::optional<Interaction> interaction = std::nullopt;  ///< Only of such a one.
  };
  std::vector<Row> rows;
  Configuration unusable;  ///< The features that are in no permitted configuration.
  bool has_context = false;
  std::chrono::nanoseconds elapsed{};

  [[nodiscard]] std::size_t count(Outcome outcome) const;
  /// The weightiest of the rows'. A feature that cannot be used is a failure.
  [[nodiscard]] Outcome outcome() const;
};

/// The permitted configurations of these features, smaller ones first; nothing if there are more
/// than `most`.
std::optional<std::vector<Configuration>> permitted_among(const configure::Menu& menu,
                                                          const Configuration& among,
                                                          std::size_t most);

struct SurveyRequest {
  Configuration among;
  std::vector<Configuration> permitted;  ///< From permitted_among.
  std::optional<features::Context> context = std::nullopt;
  Budget budget = {};
  /// Called before each check, with its number, and how many configurations have had it.
  std::function<void(int check, std::size_t done, const Configuration& next)> progress = {};
};

Survey survey(Assessor& assessor, const SurveyRequest& request);

}  // namespace vigil::checks
