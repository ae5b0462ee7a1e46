// How an editor should colour a specification, as the compiler's own scanner sees it.
#pragma once

#include <string_view>
#include <vector>

#include "vigil/diagnostics/source.h"

namespace vigil::studio {

struct Highlight {
  Span span;
  std::string_view kind;  ///< One of those in api.ts.
};

/// In order. The text must have been decoded, but may have any mistakes.
std::vector<Highlight> highlights_of(const Source& source);

}  // namespace vigil::studio
