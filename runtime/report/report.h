// Results as people and as programs read them.
#pragma once

#include <chrono>
#include <span>
#include <string>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

struct TextStyle {
  bool colour = false;
  bool heading = false;  ///< Names the trace first, as one of several.
};

std::string as_text(const run::Plan& plan, const run::TraceResult& result,
                    std::chrono::nanoseconds elapsed, TextStyle style = {});

std::string as_json(const run::Plan& plan, std::span<const run::TraceResult> results);

}  // namespace vigil::report
