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
