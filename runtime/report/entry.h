// Parts of the text report, for a page to lay out in its own way.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// One violation.
struct Entry {
  std::string place;
  std::vector<std::string> lines;  ///< With any help last.
  std::optional<Ticks> deadline;
  std::vector<RowNumber> cited = {};  ///< The positions of the rows that it speaks of.
};

Entry entry_for(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                const run::Finding& finding);

/// `1 violated, 2 hold`
std::string tally_words(const run::TraceResult& trace);

}  // namespace vigil::report
