// Results as people and as programs read them.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>

#include "vigil/report/overview.h"
#include "vigil/report/verdicts.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

struct Style {
  bool colour = false;
  bool heading = false;  ///< Names the trace first, as one of several.
  bool explains = true;
  bool by_key = false;
  FailOn fail_on;
};

struct Timed {
  run::TraceResult result;
  std::chrono::nanoseconds elapsed;
};

std::string as_text(const run::Plan& plan, const Timed& timed, const Style& style);
std::string as_text(const run::Plan& plan, const Overview& overview, const Style& style);

/// The lines that stand under a property's verdict in the text, each indented by `margin`.
std::string details_of(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                       const Style& style, const std::string& margin);

std::string as_json(const run::Plan& plan, std::span<const Timed> results, const Overview& overview,
                    const Style& style);

std::string as_junit(const run::Plan& plan, std::span<const Timed> results, const Style& style);

}  // namespace vigil::report
