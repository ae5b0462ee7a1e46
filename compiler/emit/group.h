#pragma once

#include <cstddef>
#include <string>

#include "vigil/emit/files.h"
#include "vigil/emit/interface.h"

namespace vigil::emit {

/// The class that holds the properties of one of the program's groups, and their keys. See
/// runtime/monitor/keys.h.
std::string print_group(const Design& design, std::size_t position, const Interface& names);

}  // namespace vigil::emit
