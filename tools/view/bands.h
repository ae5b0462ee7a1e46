// The Bands of web/src/model.ts, from the counts of a drawing's probes.
#pragma once

#include <string>

#include "vigil/view/draw.h"

namespace vigil::view {

std::string truth_band(const Drawing& drawing, const Lane& lane);
/// Requires a figure with a scope.
std::string scope_band(const Drawing& drawing, const Figure& figure);
std::string verdict_band(const Drawing& drawing, const Figure& figure);

}  // namespace vigil::view
