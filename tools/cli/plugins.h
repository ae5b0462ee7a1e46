// Loads the passes of `--load`.
#pragma once

#include <string>
#include <vector>

#include "vigil/passes/pass.h"

namespace vigil::cli {

/// Puts each pass of the plug-in among `known`, where it asks to run. Throws UsageError for a file
/// that cannot be used. So does the pass, if it throws or leaves IR that is ill-formed.
void load_plugin(const std::string& path, std::vector<passes::Pass>& known);

}  // namespace vigil::cli
