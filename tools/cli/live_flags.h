// The flags of `vigil check` for a system that is still running.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "command_line.h"
#include "vigil/live/handler.h"
#include "vigil/prometheus/source.h"

namespace vigil::cli {

struct CheckFlags;

struct LiveFlags {
  bool follows = false;
  bool follows_spec = false;
  bool allows_conflicts = false;
  bool has_wall_clock = false;
  std::optional<std::string> handler;
  std::optional<std::chrono::nanoseconds> handler_timeout;
  std::optional<std::string> metrics;
  std::optional<std::string> checkpoint;
  std::chrono::nanoseconds checkpoint_every = std::chrono::seconds(1);
  prometheus::Request prometheus;
  std::function<bool()> is_end_given;

  [[nodiscard]] bool polls() const { return !prometheus.url.empty(); }
  /// Whether more rows may come after those that are there.
  [[nodiscard]] bool goes_on() const { return follows || checkpoint; }
  /// Whether the check is one for live::watch.
  [[nodiscard]] bool watches() const { return goes_on() || polls(); }
  [[nodiscard]] std::optional<live::HandlerOptions> handler_options() const;
};

/// After the flags of the report.
void add_flags(Command command, LiveFlags& flags);

/// Throws UsageError for a flag that cannot go with them. It opens the end, if more rows may come.
void settle_live_flags(CheckFlags& flags);

}  // namespace vigil::cli
