// Sets of ages, combined as far as that can be done before the clock is known.
#pragma once

#include <optional>

#include "vigil/logic/graph.h"

namespace vigil::passes {

/// Whether it names no const.
bool is_fixed(const logic::Interval& interval);

// Each of these gives nothing unless both are fixed, and all their bounds have units or none has.

/// Nothing if there is a gap between them.
std::optional<logic::Interval> union_of(const logic::Interval& a, const logic::Interval& b);
/// The one that lies in the other, if either does.
std::optional<logic::Interval> inner_of(const logic::Interval& a, const logic::Interval& b);
/// The sums of a whole number from each. Nothing if they have units, or one has no such number.
std::optional<logic::Interval> sum_of_rows(const logic::Interval& a, const logic::Interval& b);

}  // namespace vigil::passes
