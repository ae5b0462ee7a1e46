// Tells a child that hangs from one that only waits its turn on a busy machine.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>

namespace vigil::runner {

class Watchdog {
 public:
  explicit Watchdog(std::chrono::milliseconds limit);

  /// How often to call `sees_hang`, in milliseconds. More often does no harm.
  [[nodiscard]] int period() const { return static_cast<int>(period_.count()); }

  /// Whether the process has computed or been blocked for the limit, with `progress` unchanged.
  bool sees_hang(std::uint64_t progress, pid_t process);
  [[nodiscard]] bool was_blocked() const { return blocked_ > computed_; }

 private:
  std::chrono::milliseconds limit_, period_;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
  std::optional<std::uint64_t> progress_;
  pid_t process_ = 0;
  std::chrono::milliseconds used_before_{}, computed_{}, blocked_{};
};

}  // namespace vigil::runner
