// Prints a unit of step IR as a C++ class.
#pragma once

#include <string>
#include <vector>

#include "vigil/emit/budget.h"
#include "vigil/emit/interface.h"

namespace vigil::emit {

/// `for_reports` adds what the program of `--main` needs to explain violations.
std::string print_unit(const step::Program& program, const step::Unit& unit, const Interface& names,
                       const std::vector<Room>& rooms, bool for_reports);

}  // namespace vigil::emit
