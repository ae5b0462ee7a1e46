// The violations that a page explains, and the rows that it shows with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vigil/report/entry.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"
#include "vigil/trace/batch.h"

namespace vigil::view {

struct Excerpt {
  const run::Finding* finding;
  report::Entry entry;
  std::optional<RowNumber> decider;  ///< Positions, as for the next two.
  std::optional<RowNumber> last;     ///< Of the violations that it stands for.
  std::vector<RowNumber> rows;       ///< Ascending. Some may lie past the end of the trace.
};

/// By property.
using Excerpts = std::vector<std::vector<Excerpt>>;

/// They point into the result.
Excerpts excerpts_of(const run::Plan& plan, const run::TraceResult& result);

/// At most `most` positions at and near the excerpts, ascending.
std::vector<RowNumber> pins_of(const Excerpts& excerpts, std::size_t most);

struct QuotedRow {
  RowNumber row = 0;
  std::int64_t line = 0;
  Ticks time = 0;
  std::vector<std::optional<std::string>> cells = {};  ///< By field.
};

/// Copies the excerpts' rows as they go by.
class QuotedRows {
 public:
  explicit QuotedRows(const Excerpts& excerpts);

  void read(const trace::Batch& batch);
  /// Null if it was not wanted, or did not come.
  [[nodiscard]] const QuotedRow* find(RowNumber position) const;

 private:
  std::map<RowNumber, std::optional<QuotedRow>> rows_;
};

}  // namespace vigil::view
