// A search's result, as people and as programs read it.
#pragma once

#include <string>

#include "vigil/explore/explore.h"

namespace vigil::explore {

/// One line, with no full stop: `holds on all 1,204 paths; the search is complete`.
std::string summary_of(const Result& result);

/// What stands under the summary, each line indented by `margin` and ended: the explanation, the
/// path, the flag that replays it, and the warnings. It may be empty. `command` is
/// what that flag follows.
std::string details_of(const Result& result, const std::string& margin,
                       const std::string& command = "");

/// One object on one line, as docs/paths.md describes it.
std::string json_of(const Result& result);

}  // namespace vigil::explore
