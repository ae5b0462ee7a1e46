// Counts, ranks, amounts and probabilities, each written as a number or as a const.
#pragma once

#include <cstdint>

#include "vigil/check/symbols.h"
#include "vigil/monitor/share.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

/// Fails unless it is a whole number, and not negative.
std::int64_t count_of(const syntax::Expr& written, const Symbols& symbols);

/// Fails unless it is a whole number from -10^9 to 10^9.
std::int64_t rank_of(const syntax::Expr& written, const Symbols& symbols);

/// Of a resource. Fails if it is negative, or not exact in billionths.
trace::Decimal quantity_of(const syntax::Expr& written, const Symbols& symbols);

/// Fails unless it lies from 0 to 1, and is exact in billionths.
ShareBound share_bound_of(const syntax::Probability& written, const Symbols& symbols);

}  // namespace vigil::check
