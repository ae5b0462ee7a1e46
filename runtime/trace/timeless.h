// Note: Banners. A file's clock is looked for in all of its first rows, but those of a live log may
// come one by one, and the first be a banner with no time. Where bad rows are skipped, such a row
// is one, unless the log could do without a clock and the row could belong to it.
#pragma once

#include <cstdint>

namespace vigil::trace {

/// What the check would do with a log that has no clock.
enum class Timeless : std::uint8_t {
  Counted,  ///< Take its rows' numbers for times. So no row is a banner.
  Stamped,  ///< Time its rows as they come. A banner has none of the fields in use.
  Refused,
};

}  // namespace vigil::trace
