// An assessment, as people and as programs read it. All text is safe to print.
#pragma once

#include <string>
#include <string_view>

#include "vigil/checks/assessment.h"
#include "vigil/features/catalog.h"

namespace vigil::checks {

struct Words {
  std::string summary;  ///< One line, with no full stop. It stands without the check's name.
  std::string details;  ///< Whole lines with no margin, such as the failing path. It may be empty.
};

Words words_of(const RequirementsCheck& check);
Words words_of(const ContextCheck& check, const features::Catalog& catalog);
Words words_of(const PathsCheck& check, const features::Catalog& catalog);
/// Of the first of its weightiest parts, or `passes all three checks`.
Words words_of(const Assessment& assessment, const features::Catalog& catalog);

/// `passes`, `skipped`, `not_shown`, `fails`, `error`
std::string_view name_of(Outcome outcome);

/// `A + B`
std::string title_of(const features::Catalog& catalog, const Configuration& configuration);

struct Style {
  bool colour = false;
  /// A command that names the configuration and its context, to which `--replay TOKEN` is added.
  std::string command = {};
};

/// A marked line for each check, with its details under it.
std::string as_text(const Assessment& assessment, const features::Catalog& catalog,
                    const Style& style = {});

/// One object on one line, as docs/assure.md describes it.
std::string as_json(const Assessment& assessment, const features::Catalog& catalog);

}  // namespace vigil::checks
