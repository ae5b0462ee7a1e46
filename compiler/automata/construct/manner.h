// What the construction of a demand is told, beside its formula.
#pragma once

#include <cstddef>

namespace vigil::automata {

struct Obligations;

struct Manner {
  // As in Duty.
  std::size_t deterministic_within = 0;
  bool blames_later = false;

  /// Whether at most one row of a trace has an obligation.
  bool obliges_once = false;
  /// Whether a report shows each row that is named, though only their count was asked for. Then
  /// whatever stands in for `judge` must name each, as that does.
  bool shows_each = false;

  bool foresees = false;  ///< As in Duty.
  /// Whether only the number of rows that are blamed is ever seen, and only at the end.
  bool only_counts = false;
};

/// For the duty's `met` if `truth`, else for its `triggered`.
Manner manner_of(const Obligations& obligations, std::size_t position, bool truth);

}  // namespace vigil::automata
