// Numbers and values as a report writes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vigil/monitor/value.h"

namespace vigil::report {

/// `1,234,567`
std::string grouped(std::int64_t number);

/// `1 row`, `2 rows`
std::string counted(std::int64_t number, std::string_view noun);

/// As it would be written in a specification, cut short if it is long, and safe to print.
std::string shown(Value value);

}  // namespace vigil::report
