// What is said of a handler's troubles, thinned so that they cannot flood a log.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::live {

enum class Trouble : std::uint8_t { Failed, Slow, Dropped };

/// The first few of each kind are said at once; after those, at most one message in each period,
/// with a count. Any thread may call.
class Complaints {
 public:
  using Clock = std::chrono::steady_clock;

  Complaints(std::function<void(std::string_view)> say, std::chrono::milliseconds period);

  /// `what` follows the flag's name, as `exited with status 1` does.
  void add(Trouble trouble, std::string_view what, std::string_view violation);

  /// When `remind` next has something to say.
  [[nodiscard]] std::optional<Clock::time_point> due() const;
  void remind();

  /// Says all that was held back, and how many violations are left.
  void conclude(std::int64_t unfinished);

 private:
  struct Kind {
    std::string_view noun;
    std::int64_t seen = 0;
    std::int64_t unsaid = 0;
    Clock::time_point due = {};
    std::string what = {};  ///< Of the latest, as is the violation.
    std::string violation = {};
  };

  void tell(Kind& kind);

  std::function<void(std::string_view)> say_;
  std::chrono::milliseconds period_;
  mutable std::mutex mutex_;
  std::array<Kind, 3> kinds_{{{"failure"}, {"slow run"}, {"dropped violation"}}};
};

}  // namespace vigil::live
