// How an emitted monitor turns the times that it is given into ticks that never decrease.
#ifndef VIGIL_MONITOR_CLOCK_H
#define VIGIL_MONITOR_CLOCK_H

#include <cstdint>

#include "status.h"
#include "types.h"

namespace vigil {

/// Keeps within 2^62 of zero, so that no age overflows.
struct Clock {
  using Time = std::int64_t;
  static constexpr Ticks kLatest = (Ticks{1} << 62) - 1;
  Ticks now = -kLatest;

  constexpr Status move_to(Time time) {
    if (time < now) return time < -kLatest ? Status::OutOfRange : Status::TimeWentBack;
    if (time > kLatest) return Status::OutOfRange;
    now = time;
    return Status::Ok;
  }
};

/// A 32-bit counter that wraps. A step of half its range or more is taken to be a step back.
struct WrappingClock {
  using Time = std::uint32_t;
  Ticks now = -1;  ///< Its low 32 bits are the counter's.

  constexpr Status move_to(Time time) {
    const Time step = time - static_cast<Time>(now);
    if (now >= 0 && step > INT32_MAX) return Status::TimeWentBack;
    now = now < 0 ? time : now + step;
    return Status::Ok;
  }
};

/// `time + length`, or the nearest time that there is.
constexpr Ticks after(Ticks time, Ticks length) {
  if (length < 0 && time < INT64_MIN - length) return INT64_MIN;
  return length > 0 && time > kNever - length ? kNever : time + length;
}

constexpr Ticks earlier(Ticks a, Ticks b) { return a < b ? a : b; }

}  // namespace vigil

#endif  // VIGIL_MONITOR_CLOCK_H
