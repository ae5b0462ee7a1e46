#pragma once

#include <string>

#include "support/catch.h"
#include "vigil/check/check.h"

namespace vigil::testing {

inline logic::Spec checked(const std::string& text, const check::Options& options = {}) {
  check::Result result = check::check_spec({"spec", text}, options);
  if (!result.spec) FAIL(render(result.diagnostics.front(), result.source));
  return std::move(result.spec).value();
}

}  // namespace vigil::testing
