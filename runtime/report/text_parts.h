// Parts of the text report.
#pragma once

#include <string>

#include "vigil/report/report.h"

namespace vigil::report {

/// A mark and the name, which the verdict follows.
std::string heading_of(const std::string& name, const run::PropertyResult& result,
                       const Style& style);

/// With the verdicts, the rows and the time taken. It has no line break.
std::string last_line_of(const run::Plan& plan, const Timed& timed, const Style& style);

}  // namespace vigil::report
