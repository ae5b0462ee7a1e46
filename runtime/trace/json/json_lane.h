// The lane for JSON objects that have a line each (see Note: Lanes).
#pragma once

#include <memory>

#include "vigil/trace/express/lane.h"
#include "vigil/trace/json/key_tree.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// Keys may be thousands, and each new one ends a lane. So this one shares its splitter's, and
/// requires that it gains none meanwhile. In an array, a comma ends each of its lines.
std::unique_ptr<Lane> json_lane(const Input& input, const LaneTerms& terms,
                                std::shared_ptr<KeyTree> keys, bool in_array);

}  // namespace vigil::trace
