// Gives written time bounds their exact lengths and units.
#pragma once

#include "vigil/check/symbols.h"
#include "vigil/logic/graph.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

/// Fails unless the interval holds some time.
logic::Interval interval_of(const syntax::Interval& written, const Symbols& symbols);

}  // namespace vigil::check
