// Reads the usual rows of a CSV file straight into columns (see Note: Lanes).
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "vigil/trace/csv/decimal_marks.h"
#include "vigil/trace/csv/usual_row.h"
#include "vigil/trace/express/lane.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// What a splitter has settled.
struct CsvHabits {
  UsualRow usual;
  std::vector<UsedColumn> used;
  DecimalMarks marks;  ///< At rest.
  std::int64_t line;   ///< No row of the lane's is on an earlier one.
};

std::unique_ptr<Lane> make_csv_lane(const Input& input, const LaneTerms& terms, CsvHabits habits);

}  // namespace vigil::trace
