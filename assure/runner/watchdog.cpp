#include "vigil/runner/watchdog.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

namespace vigil::runner {
namespace {

struct Activity {
  char state = 'S';  ///< So a process that cannot be seen is timed by the wall clock.
  std::chrono::milliseconds used{};
};

/// See proc(5).
Activity activity_of(pid_t process) {
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line, '\0');
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  char state = 0;
  fields >> state;
  std::string skipped;
  for (int field = 4; field < 14; ++field) fields >> skipped;
  std::int64_t user = 0;
  std::int64_t system = 0;
  if (!(fields >> user >> system)) return {};
  return {state, std::chrono::milliseconds((user + system) * 1000 / sysconf(_SC_CLK_TCK))};
}

}  // namespace

Watchdog::Watchdog(std::chrono::milliseconds limit)
    : limit_(limit), period_(std::clamp<std::int64_t>(limit.count() / 8, 1, 100)) {}

bool Watchdog::sees_hang(std::uint64_t progress, pid_t process) {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_look_ < period_) return false;
  last_look_ = now;
  const Activity activity = activity_of(process);
  if (progress != progress_ || process != process_) {
    progress_ = progress;
    process_ = process;
    used_before_ = activity.used;
    computed_ = blocked_ = {};
    return false;
  }
  computed_ = std::max(computed_, activity.used - used_before_);
  // Only a period, since this process may itself have been stopped for longer. One that a debugger
  // holds ('t') is not hanging.
  if (activity.state != 'R' && activity.state != 't') blocked_ += period_;
  return computed_ + blocked_ >= limit_;
}

}  // namespace vigil::runner
