// The lane for JSON objects that have a line each (see Note: Lanes).
#pragma once

#include <memory>

#include "vigil/trace/express/lane.h"
#include "vigil/trace/json/key_tree.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// It knows the keys that there are now. In an array, a comma ends each of its lines.
std::unique_ptr<Lane> json_lane(const Input& input, const LaneTerms& terms, const KeyTree& keys,
                                bool in_array);

}  // namespace vigil::trace
