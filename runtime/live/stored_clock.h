// A trace's clock as JSON, for a checkpoint.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "vigil/trace/time_base.h"

namespace vigil::live {

nlohmann::json stored(const trace::TimeBase& base);
/// Throws a std::exception for anything that `stored` cannot give.
trace::TimeBase clock_in(const nlohmann::json& json);

}  // namespace vigil::live
