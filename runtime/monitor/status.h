// What a call on an emitted monitor came to.
#ifndef VIGIL_MONITOR_STATUS_H
#define VIGIL_MONITOR_STATUS_H

#include <cstdint>

namespace vigil {

/// The numbers are part of the C interface. After any but Ok, Overflow and GaveUp, the call has
/// changed nothing.
enum class Status : std::uint8_t {
  Ok = 0,
  Overflow = 1,        ///< The row was read, but a property ran out of room, and cannot now hold.
  TimeWentBack = 2,    ///< The time is before that of the last row or `advance_to`.
  OutOfRange = 3,      ///< The time is beyond 2^62, or a field is not of its type.
  Finished = 4,        ///< `finish` was called, and `reset` has not been since.
  Damaged = 5,         ///< The bytes are not a saved state, or not all of one.
  UnknownVersion = 6,  ///< A later vigil saved the state.
  Foreign = 7,         ///< The state is that of another monitor.
  DoesNotFit = 8,      ///< The state has more in a queue than this monitor has room for.
  /// The row was read, but a regular expression met its match limit or a function failed, and its
  /// property has stopped.
  GaveUp = 9,
};

constexpr const char* describe(Status status) {
  switch (status) {
    case Status::Ok: return "ok";
    case Status::Overflow: return "a queue or the table of keys was full";
    case Status::TimeWentBack: return "time went back";
    case Status::OutOfRange: return "a time or a field is out of range";
    case Status::Finished: return "the monitor has finished";
    case Status::Damaged: return "the saved state is damaged";
    case Status::UnknownVersion: return "the saved state has a later version";
    case Status::Foreign: return "the saved state is another monitor's";
    case Status::DoesNotFit: return "the saved state does not fit this monitor's queues or keys";
    case Status::GaveUp: return "a regular expression met its match limit, or a function failed";
  }
  return "unknown";
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_STATUS_H
