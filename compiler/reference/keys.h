// The traces into which `per` divides a trace.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/violation.h"
#include "vigil/reference/trace.h"

namespace vigil::reference {

struct KeyTrace {
  std::string key;
  std::vector<RowNumber> rows;  ///< Of the whole trace, ascending; at least one.
  Ticks now = 0;                ///< When it was completed, else the whole trace's last time.
  bool completed = false;       ///< By `until` or `idle`.
};

struct Division {
  std::vector<KeyTrace> traces;  ///< A key has a new one after each that is completed.
  RowNumber gave_up = kNoRow;    ///< See Judgement.
  std::string fault;
};

/// Requires a trace with rows.
Division divide_by_key(const logic::Spec& spec, const logic::Keying& per, const Trace& trace,
                       std::span<const TickRange> ranges);

/// As runtime/monitor/key_text.h describes it. No part is missing.
std::string key_text(std::span<const Value> parts);

/// Those rows as a trace of their own.
Trace select(const Trace& trace, std::span<const RowNumber> rows);

}  // namespace vigil::reference
