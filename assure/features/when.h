// Judges a feature's `when` in a context.
#pragma once

#include <vector>

#include "vigil/check/features.h"
#include "vigil/features/fit.h"

namespace vigil::features {

/// An Unknown for each name that a part reads and the context does not give as it should, and an
/// Unmet for each other part that is false.
std::vector<Misfit> misfits_of(const check::When& when, FeatureId feature, const Context& context);

}  // namespace vigil::features
