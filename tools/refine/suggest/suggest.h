// Finds the variants of a property that fit the traces.
#pragma once

#include <vector>

#include "vigil/refine/refine.h"
#include "vigil/refine/written.h"

namespace vigil::refine {

/// A few, each with its tightest number. Each was judged on the whole corpus just as it is worded.
std::vector<Suggestion> suggestions_for(const Written& written, const Subject& subject,
                                        Strength strength, const Request& request,
                                        const Corpus& corpus);

}  // namespace vigil::refine
