// What checking a trace found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/monitor/types.h"
#include "vigil/monitor/verdict.h"
#include "vigil/monitor/violation.h"
#include "vigil/run/derivation.h"
#include "vigil/run/origins.h"
#include "vigil/trace/omissions.h"
#include "vigil/trace/order/merged_line.h"
#include "vigil/trace/time_base.h"

namespace vigil::run {

/// A row that a report speaks of.
struct Witness {
  RowNumber position = 0;  ///< In the order in which the monitor saw the rows.
  RowNumber row = 0;       ///< Its number in the file.
  std::int64_t line = 0;
  Ticks time = 0;
  bool has_time = false;
  std::vector<std::optional<Kept>> values = {};  ///< By field, as far as they were kept.
};

/// A violation, with what is known of the rows around it. It may stand for later ones too.
struct Finding {
  Witness at;
  Cause cause = Cause::Row;  ///< End, exactly if only the end of the trace decided it.
  std::string key = {};
  bool lacks_value = false;  ///< Whether its row failed by itself, with a needed value missing.
  std::int64_t count = 1;
  /// The last of `count` consecutive rows; nothing if the monitor named only the first.
  std::optional<Origin> last = std::nullopt;

  /// The row that was being read when it failed. If time decided it, the row may be of any key.
  std::optional<Witness> decider = std::nullopt;
  std::vector<Kept> readings = {};       ///< On the decider, or none.
  std::vector<Value> own_readings = {};  ///< As in Failure. They point to nothing.
  /// The last row before the deadline or the end. With keys, only for the end, and of any key.
  std::optional<Witness> last_row = std::nullopt;
  /// The first and the latest opening of its scope, up to its own row, if they differ.
  std::optional<Witness> opened = std::nullopt;
  std::optional<Witness> reopened = std::nullopt;
  std::optional<Witness> closed = std::nullopt;
  /// As in Clues, up to its own row.
  std::optional<Witness> last_subject = std::nullopt;
  std::optional<Witness> last_barrier = std::nullopt;
  /// For a claim, unless its engine tells nothing of why it fails.
  std::optional<Derivation> derivation = std::nullopt;
  bool in_silence = false;  ///< Whether the wall clock decided it, with no row.
};

struct KeyCount {
  std::string key;
  std::int64_t violations = 0;
  Origin first{kNoRow, 0};
};

struct PropertyResult {
  std::optional<Verdict> verdict;  ///< Nothing if too little of the trace was read to tell.
  std::int64_t violations = 0;
  std::int64_t at_end = 0;  ///< The violations that only the end of the trace decided.
  std::int64_t pending = 0;
  std::int64_t triggers = 0;  ///< Not counted if the check stopped at a violation.
  bool overflowed = false;    ///< A monitor without a heap ran out of room.
  bool keyless = false;       ///< Every row lacked a field that its key needs.
  std::optional<Finding> first;
  std::vector<Finding> shown;  ///< By row. No violation that the monitor named lies between them.
  std::vector<KeyCount> keys;  ///< If they were asked for: the most violations first.
  std::optional<Derivation> derivation;  ///< Of a claim's verdict, with Options::explains_all.
  std::int64_t excused = 0;  ///< Those of `pending` that failed in the warm-up for want of a past.

  [[nodiscard]] Obligations obligations() const {
    return {violations, pending, triggers, overflowed};
  }
  [[nodiscard]] bool is_vacuous() const { return verdict == Verdict::Holds && triggers == 0; }
};

struct TraceResult {
  std::string path;
  std::int64_t rows = 0;
  trace::TimeBase clock;
  std::vector<TickRange> ranges;  ///< The plan's intervals on this clock.
  std::vector<PropertyResult> properties;
  /// The fault that kept the trace from being read to its end. The violations are then those that
  /// the rows which were read prove.
  std::optional<std::string> error;
  /// The line that decided the first violation, if the check was to stop there.
  std::optional<std::int64_t> stopped_at;
  std::optional<Origin> last;              ///< Of the last row, once it is known that none follows.
  std::vector<std::string> absent_events;  ///< Those of Schema::events that no row had.
  trace::Omissions omissions;
  /// Those that it was merged from, if any. Then every line is as in Note [Merged lines].
  std::vector<std::string> files;
  /// For a log that is followed: how often it has been rotated. Its lines are then merged ones too.
  std::optional<std::size_t> rotations;

  [[nodiscard]] std::string path_of(std::int64_t line) const;
  [[nodiscard]] bool is_partial() const { return error || stopped_at; }
};

}  // namespace vigil::run
