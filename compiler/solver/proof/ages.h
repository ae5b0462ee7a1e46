// Compares intervals before any trace has said what a tick is worth.
#pragma once

#include <span>

#include "vigil/logic/spec.h"

namespace vigil::solver::proof {

bool admits_zero(const logic::Interval& ages);

/// Whether any sum of one age from each of `steps` lies in `whole`. False where that depends on a
/// unit that the spec does not give.
bool sums_lie_in(const logic::Spec& spec, std::span<const logic::IntervalId> steps,
                 logic::IntervalId whole);

}  // namespace vigil::solver::proof
