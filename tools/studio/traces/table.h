// A page of a trace's rows, as they are written.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "vigil/studio/traces/survey.h"

namespace vigil::studio {

struct Table {
  struct Row {
    RowNumber number = 0;
    std::int64_t line = 0;
    std::vector<std::optional<std::string>> cells = {};  ///< By field of the survey.
  };

  std::vector<Row> rows;
  std::int64_t total = 0;
  std::optional<std::string> error;  ///< The first fault. Rows that are at fault are left out.
};

/// The rows whose numbers are from `from` on, and before `to`. `meanwhile` may throw.
Table table_of(const std::string& path, const Survey& survey, RowNumber from, RowNumber to,
               const std::function<void()>& meanwhile);

}  // namespace vigil::studio
