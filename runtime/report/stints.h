// The summary of a check whose properties came and went, each with its own rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/report/report.h"

namespace vigil::report {

/// The rows that one property has judged. Checkpoints store it.
struct Reach {
  std::int64_t rows_before = 0;  ///< That the check had had when the property came.
  std::int64_t rows = 0;
  std::int64_t skipped = 0;  ///< Rows that were bad for this property.
  RowNumber first = 0;       ///< The numbers of those rows, if there are any.
  RowNumber last = 0;
};

/// What one property found, already worded, so that its plan need not be kept.
struct Stint {
  enum class Exit : std::uint8_t { None, Replaced, Removed, Stopped };

  std::string name;
  Reach reach = {};
  Exit exit = Exit::None;
  std::optional<std::string> error = std::nullopt;  ///< Of its own.
  run::PropertyResult counts = {};  ///< Only the verdict, the violations and the triggers.
  std::string words = {};
  std::string details = {};
  std::string json = {};
};

Stint stint_of(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
               const Style& style);

/// Its memory is bounded, so of most that are long gone it has only counts.
struct Stints {
  struct Forgotten {
    std::int64_t properties = 0;
    std::int64_t failed = 0;  ///< Those of them that were violated, or failed by `--fail-on`.
    std::int64_t violations = 0;
  };

  std::vector<Stint> listed;
  Forgotten forgotten = {};

  /// For a property that has gone. Those that failed are the last to be forgotten.
  void add_former(Stint stint, FailOn fail_on);
  [[nodiscard]] bool has_failure(FailOn fail_on) const;
};

// The plan and the result have no properties, and stand for the trace.

std::string as_text(const run::Plan& plan, const Timed& timed, const Stints& stints,
                    const Style& style);
std::string json_line_of(const run::Plan& plan, const Timed& timed, const Stints& stints,
                         const Style& style);

}  // namespace vigil::report
