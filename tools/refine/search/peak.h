// Whether a formula that is not monotone is true on one range of a const. See Note [Trends].
#pragma once

#include <functional>

#include "vigil/refine/search/trend.h"

namespace vigil::refine::seek {

/// `of` gives the trend of a node, and `width` that of the ages in an interval.
bool is_peaked(const logic::Graph& graph, logic::NodeId formula,
               std::function<Trend(logic::NodeId)> of,
               std::function<Trend(logic::IntervalId)> width);

}  // namespace vigil::refine::seek
