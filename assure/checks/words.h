// An assessment, as people and as programs read it. All text is safe to print.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/checks/assessment.h"
#include "vigil/features/catalog.h"

namespace vigil::checks {

struct Interaction;
struct Survey;

struct Words {
  std::string summary;  ///< One line, with no full stop. It stands without the check's name.
  std::string details;  ///< Whole lines with no margin, such as the failing path. It may be empty.
};

Words words_of(const RequirementsCheck& check);
Words words_of(const ContextCheck& check, const features::Catalog& catalog);
/// `command` is one that names the configuration and its context, and replays with `--replay`.
Words words_of(const PathsCheck& check, const features::Catalog& catalog,
               const std::string& command = "");
Words words_of(const std::vector<configure::Objection>& objections,
               const features::Catalog& catalog);
/// Of the first of its weightiest parts, or `passes all three checks`.
Words words_of(const Assessment& assessment, const features::Catalog& catalog);

/// `passes`, `skipped`, `not_shown`, `fails`, `error`
std::string_view name_of(Outcome outcome);

/// `A + B`
std::string title_of(const features::Catalog& catalog, const Configuration& configuration);

struct Style {
  bool colour = false;
  /// Gives the command that checks a configuration.
  std::function<std::string(const Configuration&)> command = {};

  [[nodiscard]] std::string command_for(const Configuration& configuration) const {
    return command ? command(configuration) : "";
  }
};

/// A marked line for each check with its details under it, and then the verdict.
std::string as_text(const Assessment& assessment, const features::Catalog& catalog,
                    const Style& style = {}, const Interaction* interaction = nullptr);
/// A table, the smallest sets that fail, and a tally.
std::string as_text(const Survey& survey, const features::Catalog& catalog, const Style& style);
std::string replay_as_text(const Configuration& configuration, const PathsCheck& replayed,
                           const features::Catalog& catalog, const Style& style);

// Each is one object on one line, as docs/assure.md describes it.
std::string as_json(const Assessment& assessment, const features::Catalog& catalog,
                    const Interaction* interaction = nullptr);
std::string as_json(const Survey& survey, const features::Catalog& catalog);
std::string replay_as_json(const Configuration& configuration, const PathsCheck& replayed,
                           const features::Catalog& catalog);

/// A suite for each configuration, with a case for each check.
std::string as_junit(const Assessment& assessment, const features::Catalog& catalog,
                     const Style& style);
std::string as_junit(const Survey& survey, const features::Catalog& catalog, const Style& style);

}  // namespace vigil::checks
