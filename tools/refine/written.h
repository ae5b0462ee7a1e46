// A specification both as it was written and as it was understood.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/syntax/tree.h"

namespace vigil::refine {

struct Written {
  Source source;  ///< Decoded, and without the text of `--where`.
  syntax::File file;
  std::optional<syntax::Expr> where;
  logic::Spec spec;

  [[nodiscard]] std::vector<std::string> constants() const {
    std::vector<std::string> names;
    names.reserve(spec.constants.size());
    for (const logic::Constant& constant : spec.constants) names.push_back(constant.name);
    return names;
  }
};

/// Nothing if it has an error.
std::optional<Written> written_in(const Source& source, const check::Options& options);

struct Request;

/// Throws BadRequest.
Written written_for(const Request& request);

}  // namespace vigil::refine
