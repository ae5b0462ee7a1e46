// What happened, in the words that suit a property's pattern.
#pragma once

#include <array>

#include "vigil/report/evidence.h"

namespace vigil::report {

/// One sentence, broken into lines, of which the last may be empty. It says only what the finding
/// proves.
std::array<Words, 3> sentence_from(Evidence& evidence);

}  // namespace vigil::report
