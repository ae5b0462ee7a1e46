// What a live check writes as it goes, and when it stops.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "vigil/report/report.h"

namespace vigil::report {

/// One violation as the text report would explain it, under a line that names the property. Of the
/// trace it needs only what Options::each gives.
std::string as_text(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                    const run::Finding& finding, const Style& style);

/// The report of as_json, on one line.
std::string as_json_line(const run::Plan& plan, std::span<const Timed> results,
                         const Overview& overview, const Style& style);

}  // namespace vigil::report
