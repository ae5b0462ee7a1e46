// What happened, in the words that suit a property's pattern.
#pragma once

#include <string>
#include <vector>

#include "vigil/report/evidence.h"

namespace vigil::report {

/// One sentence, broken into lines. It says only what the finding proves.
std::vector<std::string> sentence_from(Evidence& evidence);

}  // namespace vigil::report
