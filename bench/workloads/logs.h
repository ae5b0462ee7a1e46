// Traces as CSV in memory, for the benchmarks of the optimiser. Each has a column `time`.
#pragma once

#include <cstdint>
#include <string>

namespace vigil::bench {

/// Something happens on one row in this many.
struct Pace {
  const char* name;
  std::int64_t rows;
};

inline constexpr Pace kSparse{"sparse", 100};
inline constexpr Pace kDense{"dense", 2};

/// Independent fields, so any property may fail often. At the pace, `p`, `s`, `t` and `z` are true,
/// `c` is false, `x` is over 500, and `event` is `request`, `reply`, `open` or `close`; `q` and `r`
/// are four times as rare. There are 1,000 values of `id`.
std::string random_log(std::int64_t rows, Pace pace);

// The rest keep to their rule, as a real system does, but for a rare fault.

/// No `p` from a `q` until an `r`.
std::string scope_log(std::int64_t rows, Pace pace);

/// `latency > 500` is answered by `instances >= 8`, within `bound_for(pace)`.
std::string response_log(std::int64_t rows, Pace pace);

/// `p` comes within `bound_for(pace)` of an `s`, with no `z` since.
std::string precedence_log(std::int64_t rows, Pace pace);

/// Once true, `p` stays so for at least `pace.rows`.
std::string duration_log(std::int64_t rows, Pace pace);

/// The `event` `request` has a fresh `id`, and its `reply` comes within kReplyBound. Other events
/// have the id of a recent request.
std::string request_log(std::int64_t rows, Pace pace);

/// `open` and `close` take turns for each of 20,000 values of `id`, among other events.
std::string handle_log(std::int64_t rows, Pace pace);

constexpr std::int64_t bound_for(Pace pace) { return 14 * pace.rows; }
inline constexpr std::int64_t kReplyBound = 10'000;

}  // namespace vigil::bench
