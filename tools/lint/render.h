// A lint report as text and as JSON.
#pragma once

#include <string>

#include "vigil/lint/lint.h"

namespace vigil::lint {

std::string to_text(const logic::Spec& spec, const Report& report, bool colour = false);
std::string to_json(const logic::Spec& spec, const Report& report);

/// One line, such as `A and B conflict`. It is worded as no surer than the finding is.
std::string headline_of(const logic::Spec& spec, const Finding& finding);

}  // namespace vigil::lint
