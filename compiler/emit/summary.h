// What an emitted header says about itself.
#pragma once

#include <set>
#include <string>

#include "vigil/emit/files.h"

namespace vigil::emit {

/// Of the whole Monitor class.
Budget total_budget(const Design& design);

/// The comment at the top: what is counted, and what the monitor costs.
std::string summary(const Design& design);

std::string time_note(const Design& design);
/// Empty if the member's name and type say it all.
std::string field_note(const Design& design, std::size_t field, const std::string& member);

/// The headers of runtime/monitor that the monitor includes, without `.h`.
std::set<std::string> runtime_needs(const Design& design);

}  // namespace vigil::emit
