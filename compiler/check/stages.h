// The steps of check_spec, for a text of which a specification is only a part.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/check/features.h"
#include "vigil/syntax/token.h"

namespace vigil::syntax {
struct File;
}

namespace vigil::check {

class Lowering;

/// Called in each of the two passes, after the properties.
using LowerMore = std::function<void(Lowering&)>;

bool has_error(const std::vector<Diagnostic>& diagnostics);
syntax::Layout layout_of(const Source& source, const Options& options);

/// Appends `--where` to `source`, and takes from `file` the features that are not chosen.
/// With `more`, the file need have no property.
std::optional<logic::Spec> check_file(syntax::File& file, Source& source, syntax::Layout layout,
                                      const Options& options, std::vector<Diagnostic>& diagnostics,
                                      const LowerMore& more = {});

/// What a file comes to as one among others: it need have no property, nor any use for a `--set`.
struct Share {
  std::optional<logic::Spec> spec;        ///< Without its source. None if there is an error.
  std::vector<FeatureTerms> features;     ///< In the file's order, with `with_terms`.
  std::vector<Diagnostic> idle_settings;  ///< An error for each `--set` that it has no use for.
};
Share check_share(const syntax::File& file, const Options& options, bool with_terms,
                  std::vector<Diagnostic>& diagnostics);

/// Both passes, and every use of a faulty let, report the same things.
void sort_and_merge(std::vector<Diagnostic>& diagnostics);

}  // namespace vigil::check
