// What checking a trace found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/monitor/types.h"
#include "vigil/monitor/violation.h"
#include "vigil/trace/time_base.h"

namespace vigil::run {

/// A row that a report speaks of.
struct Witness {
  RowNumber row = 0;  ///< Its number in the file.
  std::int64_t line = 0;
  Ticks time = 0;
  std::vector<Kept> values;  ///< By field; empty if the row was not kept.
  bool starts_trace = false;
};

struct FirstViolation {
  Witness at;
  Cause cause = Cause::Row;
  /// The row that decided it; for a deadline, the last row before that.
  std::optional<Witness> decider;
};

/// Unknown is for a trace that could not be read to its end.
enum class Verdict : std::uint8_t { Holds, Violated, Inconclusive, Unknown };

struct PropertyResult {
  Verdict verdict = Verdict::Unknown;
  std::int64_t violations = 0;
  std::int64_t at_end = 0;  ///< The violations that only the end of the trace decided.
  std::int64_t pending = 0;
  std::int64_t triggers = 0;
  bool overflowed = false;  ///< A monitor without a heap ran out of room.
  std::optional<FirstViolation> first;

  [[nodiscard]] bool is_vacuous() const { return verdict == Verdict::Holds && triggers == 0; }
};

struct TraceResult {
  std::string path;
  std::int64_t rows = 0;
  trace::TimeBase clock;
  std::vector<TickRange> ranges;  ///< The plan's intervals on this clock.
  std::vector<PropertyResult> properties;
  /// Why the trace was not read to its end. The violations are then those of the rows before.
  std::optional<std::string> error;
};

}  // namespace vigil::run
