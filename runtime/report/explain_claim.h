// Explains a violation of a ParTraP property.
#pragma once

#include "vigil/report/explain.h"

namespace vigil::report {

/// A line for each scope that leads to the violation, and then what was found there.
Explanation explain_claim(const run::Plan& plan, const run::TraceResult& trace,
                          const run::Property& property, const run::Finding& finding);

}  // namespace vigil::report
