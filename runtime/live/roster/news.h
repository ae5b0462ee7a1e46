// The words for a change of the specification.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/live/herald.h"

namespace vigil::live {

struct Change {
  RowNumber from_row = 0;        ///< The number after those of all the rows that were checked.
  std::int64_t rows_before = 0;  ///< How many those are.
  std::vector<std::string> added = {};
  std::vector<std::string> replaced = {};
  std::vector<std::string> removed = {};
  std::vector<std::string> kept = {};
};

/// `spec` is the file's path.
Tiding news_of(const std::string& spec, const Change& change);
Tiding news_of_refusal(const std::string& spec, const std::string& reason);
Tiding news_of_stop(const std::string& name, const std::string& reason);

}  // namespace vigil::live
