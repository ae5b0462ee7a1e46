// All that a report says of one violation, for any format to lay out.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/report/evidence.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

inline constexpr std::string_view kEndHelp = "if more rows may come, pass --end open";

struct Citation {
  const char* role;
  const run::Witness* row;
  std::vector<Quoted> values;
};

/// It points into the plan and the finding.
struct Explanation {
  std::vector<std::string> sentence;  ///< In lines.
  std::string scope;                  ///< Empty if there is nothing to add of it.
  std::string help;
  std::vector<Citation> rows;
  std::optional<Ticks> deadline;
  std::vector<std::string_view> missing;  ///< The values whose absence is a cause.
};

/// Needs only the trace's clock and ranges.
Explanation explain(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                    const run::Finding& finding);

}  // namespace vigil::report
