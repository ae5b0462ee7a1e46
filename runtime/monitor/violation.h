// What a monitor reports.
#ifndef VIGIL_MONITOR_VIOLATION_H
#define VIGIL_MONITOR_VIOLATION_H

#include <cstdint>

#include "types.h"

namespace vigil {

/// Stands where a monitor refers to no row. It is the greatest, so that a minimum passes it over.
inline constexpr RowNumber kNoRow = INT64_MAX;

/// What showed an obligation to have failed.
enum class Cause : std::uint8_t {
  Row,          ///< Its own row, with the rows before.
  Deadline,     ///< Time ran out.
  Interrupted,  ///< What had to last until the awaited row did not.
  Occurred,     ///< What must not come came.
  Later,        ///< Some later rows.
  End,          ///< The end of the trace.
  KeyClosed,    ///< The end of its key's trace, by `until`.
  KeyIdle,      ///< The same, by `idle`.
};

/// Other rows that bear on a violation. Each is kNoRow where there is none, or the monitor no
/// longer knows it. Only a monitor that is built for reports keeps them.
struct Clues {
  /// The first and the latest row with the scope's Q since its R last held. Where an obligation
  /// waited, they are as of the row that decided it, and so may come after its own.
  RowNumber first_opening = kNoRow;
  RowNumber last_opening = kNoRow;
  /// For a demand `a since b`: the latest row with b, and the latest without a.
  RowNumber last_subject = kNoRow;
  RowNumber last_barrier = kNoRow;
  /// For a violation that was held back until its stretch closed: the row that was being read when
  /// it failed, and the Cause, as a number.
  RowNumber failed_at = kNoRow;
  std::int64_t failed_by = 0;
};

/// How the obligations that still wait are settled when a trace ends.
///
/// Note [Three values from two]. Each waiting operator either helps its property by being true or
/// harms it, since an operator under `<->` is built once each way. So Kleene's three values need no
/// third value: an obligation has failed if it fails even at Best, and is pending if it fails only
/// at Worst. An open end finishes one copy of the state each way.
enum class Ending : std::uint8_t { Closed, Best, Worst };

}  // namespace vigil

#endif  // VIGIL_MONITOR_VIOLATION_H
