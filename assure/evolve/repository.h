// Reads a folder of features afresh, while some of them run.
#pragma once

#include <string>
#include <vector>

#include "vigil/evolve/decision.h"
#include "vigil/features/catalog.h"

namespace vigil::evolve {

/// `base`, and the features that `paths` hold now. A file with a feature that is `running` stays
/// as it is in `last`, since that is what was assured. What is wrong with a file goes to
/// `warnings`, and the file is left out; so is one that would change a requirement of `base`,
/// or one that runs.
features::Catalog with_repository(features::Catalog base, const std::vector<std::string>& paths,
                                  const features::Catalog& last, const Names& running,
                                  std::vector<std::string>& warnings);

}  // namespace vigil::evolve
