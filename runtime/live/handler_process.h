// One run of a shell command, in a process group of its own.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

namespace vigil::live {

class ShellProcess {
 public:
  /// Its output goes to standard error, and it inherits no other descriptor. `ended` is called on
  /// another thread when the shell has ended. Throws std::system_error if it cannot start.
  ShellProcess(const std::string& command, std::string_view input, std::function<void()> ended);
  ShellProcess(const ShellProcess&) = delete;
  ShellProcess& operator=(const ShellProcess&) = delete;
  /// Kills the group, unless the shell has been waited for.
  ~ShellProcess();

  /// Waits for the shell. Unless its status is 0, gives words such as `exited with status 3`.
  std::optional<std::string> failure();

  /// Sends the group SIGTERM, and SIGKILL if any of it is left after `grace`.
  void stop(std::chrono::milliseconds grace);

 private:
  std::optional<int> reap();

  pid_t pid_;
  bool is_reaped_ = false;
  std::thread watcher_;
};

/// The status of a child is lost while SIGCHLD is ignored, which a process can inherit.
void keep_statuses_of_children();

}  // namespace vigil::live
