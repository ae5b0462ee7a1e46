// An endless log of requests and replies, in which it is known which row decides each violation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/files.h"

namespace vigil::bench {

inline constexpr std::string_view kTrafficHeader = "ts,kind,id\n";

/// `reply_spec`, and a property that each row of the kind `ping` violates.
std::string traffic_spec(std::int64_t deadline);

/// `time` is in microseconds from the start.
void write_traffic_row(Output& output, std::int64_t time, std::string_view kind, std::int64_t id);

/// Row r has the time r. Even rows are requests, each with a new id.
struct Traffic {
  std::int64_t live = 10'000;
  std::int64_t lost_every = 5'000;  ///< One request in so many has no reply, the first among them.

  [[nodiscard]] std::int64_t deadline() const { return 4 * live; }

  void write(Output& output, std::int64_t row) const;

  /// The row that decides the violation of this number, from 0.
  [[nodiscard]] std::int64_t decider(std::int64_t violation) const {
    return 2 * lost_every * violation + deadline() + 1;
  }

  /// The violations that the first so many rows decide.
  [[nodiscard]] std::int64_t decided_by(std::int64_t rows) const {
    return rows <= decider(0) ? 0 : (rows - 1 - decider(0)) / (2 * lost_every) + 1;
  }
};

}  // namespace vigil::bench
