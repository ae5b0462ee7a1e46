// What a whole log has lacked. A reader can judge only its own file, and has no say once it is
// gone.
#pragma once

#include <optional>
#include <string>

#include "vigil/trace/heritage.h"

namespace vigil::live::log {

/// Why the rows so far can bear no verdict, as would be an error at the end of one file.
std::optional<std::string> lack_in(const trace::Heritage& legacy, const trace::Schema& schema);

}  // namespace vigil::live::log
