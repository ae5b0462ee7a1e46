// Long logs in JSON Lines whose events are related by a key. One event comes every microsecond,
// 10,000 keys are in use at a time, and about 100 events in a million are planted faults of each
// kind.
#pragma once

#include <cstdint>

#include "harness/files.h"

namespace vigil::bench {

enum class Keys : std::uint8_t {
  Recurring,  ///< There are twice as many as are in use.
  Fresh,      ///< None comes back.
};

/// The fewest events that a log can have.
inline constexpr std::int64_t kLeastEvents = 100;

struct HandleFaults {
  std::int64_t leaks = 0;   ///< Handles that were opened and never closed.
  std::int64_t strays = 0;  ///< Uses of a handle that was never opened.
  std::int64_t stale = 0;   ///< Uses of a handle just after it was closed.
};

/// `Open`, `Use` and `Close`, each with a `handle`.
HandleFaults write_handles(Output& output, std::int64_t events, Keys keys);

/// `Take` and `Drop`, with a `thread` and a `lock`. Returns how often a lock that was held was
/// taken.
std::int64_t write_locks(Output& output, std::int64_t events);

/// `SignIn` and `SignOut` with a `user`, `Borrow` and `Return` with a `page`, and `Edit` with both.
/// Returns the edits whose user was not signed in, or whose page was not borrowed.
std::int64_t write_edits(Output& output, std::int64_t events, Keys keys);

}  // namespace vigil::bench
