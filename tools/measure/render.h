// A comparison for people, spreadsheets and programs. docs/bench.md gives the columns.
#pragma once

#include <string>

#include "vigil/measure/compare.h"

namespace vigil::measure {

std::string as_text(const Comparison& comparison);
std::string as_csv(const Comparison& comparison);
std::string as_json(const Comparison& comparison);

}  // namespace vigil::measure
