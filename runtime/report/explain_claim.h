// Explains a violation of a ParTraP property.
#pragma once

#include "vigil/report/explain.h"

namespace vigil::report {

/// A line for each scope that leads to the violation, and then what was found there.
void explain_claim(const Evidence& e, Explanation& explanation);

}  // namespace vigil::report
