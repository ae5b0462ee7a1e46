// The clock of an emitted monitor, which is settled without a trace.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/emit/emit.h"
#include "vigil/monitor/types.h"

namespace vigil::emit {

struct Timing {
  std::vector<TickRange> ranges;  ///< By IntervalId.
  std::optional<Ticks> period;
  /// What a row's time counts, as in "in ms"; empty if it is the clock's own numbers.
  std::string tick;
  bool counts_own_numbers = true;  ///< Whether a tick is 1 of the clock's field.
};

/// A row's time is a whole number of ticks. A tick is `--tick`, else 1 of the clock's unit, else a
/// nanosecond if bounds have units, else 1 of the clock's own numbers.
Timing timing_of(const logic::Spec& spec, const Options& options,
                 std::vector<Diagnostic>& diagnostics);

}  // namespace vigil::emit
