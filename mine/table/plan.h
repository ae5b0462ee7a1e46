// Decides, from the start of a trace, what to ask a reader for: each field's type, and the clock.
#pragma once

#include <string>
#include <vector>

#include "vigil/mine_table/load.h"
#include "vigil/mine_table/survey.h"
#include "vigil/trace/reader.h"

namespace vigil::mine {

struct Plan {
  trace::Schema schema;
  std::vector<Column> unread;  ///< With a name, a role and a reason, but no rows.
  std::vector<std::string> notes;
  bool sorts = false;
};

/// Whether sorting the trace would mend the fault.
bool is_step_back(const trace::Error& error);

/// Throws trace::Error.
Plan plan_reading(const Survey& found, const LoadOptions& options);

}  // namespace vigil::mine
