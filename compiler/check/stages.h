// The steps of check_spec, for a text of which a specification is only a part.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "vigil/check/check.h"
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

/// Appends `--where` to `source`. With `more`, the file need have no property.
std::optional<logic::Spec> check_file(syntax::File& file, Source& source, syntax::Layout layout,
                                      const Options& options, std::vector<Diagnostic>& diagnostics,
                                      const LowerMore& more = {});

/// Both passes, and every use of a faulty let, report the same things.
void sort_and_merge(std::vector<Diagnostic>& diagnostics);

}  // namespace vigil::check
