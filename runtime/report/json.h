// Parts of the JSON report, each on one line.
#pragma once

#include <string>

#include "vigil/report/report.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

std::string json_of(Value value);

std::string json_of_property(const run::Plan& plan, const run::TraceResult& trace,
                             std::size_t property, const Style& style);

/// Requires that the finding has one.
std::string json_of_derivation(const run::Plan& plan, const run::TraceResult& trace,
                               const run::Property& property, const run::Finding& finding);

}  // namespace vigil::report
