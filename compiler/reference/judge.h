// The reference evaluator: the language's definitions, slow and obvious. Compiled monitors are
// tested against it, so it shares nothing with them, not even arithmetic.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/types.h"
#include "vigil/monitor/violation.h"
#include "vigil/reference/trace.h"

namespace vigil::reference {

struct Judgement {
  std::vector<RowNumber> violations;  ///< Ascending.
  std::vector<RowNumber> pending;     ///< Ascending; none of them is a violation.
  /// The rows that bear an obligation whose trigger is not false, in a stretch closed or not.
  /// For a claim, see Note [Blame].
  std::int64_t triggers = 0;
  /// False if, with an open end, the scope's own Q or R is still unknown on a row that matters.
  /// The judgement is then only a bound: its violations are certain, and so are the rows that it
  /// passes, but `pending` and `triggers` may count too many.
  bool exact = true;
  /// With `per`, the key of each row that is violated or pending.
  std::map<RowNumber, std::string> keys;
  /// The row on which a regular expression met its limit or a function failed, if one did. The
  /// violations are then those that the rows before it made certain, and nothing is pending.
  RowNumber gave_up = kNoRow;
  std::string fault = {};  ///< How the function failed.
};

/// `ranges` gives each interval in ticks, by IntervalId. The time taken is up to cubic in the rows;
/// for a claim, their power is the number of variables that are nested.
Judgement judge(const logic::Spec& spec, const logic::Property& property, const Trace& trace,
                std::span<const TickRange> ranges, End end);

}  // namespace vigil::reference
