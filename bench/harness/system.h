// Failed system calls and interrupts, as exceptions, so that generated data is always removed.
#pragma once

#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <string>
#include <system_error>

namespace vigil::bench {

[[noreturn]] inline void throw_errno(const std::string& what, int code = errno) {
  throw std::system_error(code, std::generic_category(), what);
}

/// From now on an interrupt waits for `stop_if_interrupted`, and a broken pipe fails the write.
inline void defer_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) sigaddset(&signals, signal);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
}

inline void stop_if_interrupted() {
  sigset_t signals;
  sigpending(&signals);
  if (sigismember(&signals, SIGINT) == 1 || sigismember(&signals, SIGTERM) == 1) {
    throw std::runtime_error("interrupted");
  }
}

}  // namespace vigil::bench
