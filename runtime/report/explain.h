// Says in words why a property got its verdict.
#pragma once

#include <string>
#include <vector>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// One sentence about the property's first violation, as one or two lines.
std::vector<std::string> explain_violation(const run::Plan& plan, const run::TraceResult& trace,
                                           std::size_t property);

/// What never happened, for a property that holds vacuously.
std::string explain_vacuity(const run::Property& property, const run::TraceResult& trace);

}  // namespace vigil::report
