// Writes nodes as the text of formulas.
#pragma once

#include <string>

#include "vigil/logic/spec.h"

namespace vigil::logic {

/// Text that parses back, under the spec's declarations, to a formula of the same meaning.
/// Derived operators get their names back, and Op::Whole its braces. A shared node is written out
/// at each use.
std::string to_string(const Spec& spec, NodeId node);

/// `[0, 5s]` or `(limit, inf)`.
std::string to_string(const Spec& spec, IntervalId interval);

}  // namespace vigil::logic
