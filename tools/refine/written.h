// A specification both as it was written and as it was understood.
#pragma once

#include <optional>

#include "vigil/check/check.h"
#include "vigil/syntax/tree.h"

namespace vigil::refine {

struct Written {
  Source source;  ///< Decoded, and without the text of `--where`.
  syntax::File file;
  std::optional<syntax::Expr> where;
  logic::Spec spec;
};

/// Nothing if it has an error.
std::optional<Written> written_in(const Source& source, const check::Options& options);

}  // namespace vigil::refine
