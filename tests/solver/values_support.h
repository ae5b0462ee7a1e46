#pragma once

#include <string>

#include "support/catch.h"
#include "vigil/check/check.h"

namespace vigil::solver {

/// The text is ParTraP if it starts with a property's name and a colon.
inline logic::Spec spec_of_values(const std::string& text) {
  const bool is_partrap = text.find(':') < text.find(' ');
  auto result = check::check_spec({is_partrap ? "a.partrap" : "a.vigil", text}, {});
  INFO(text << "\n" << (result.diagnostics.empty() ? "" : result.diagnostics.front().message));
  REQUIRE(result.spec);
  return std::move(*result.spec);
}

}  // namespace vigil::solver
