#include "signals.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace vigil::cli {
namespace {

/// It is never destroyed, since a signal may come at any time.
const live::Bell& bell() {
  static const auto* const one = new live::Bell();
  return *one;
}

/// `timeout`, for one, sends its signal twice at once, which must not count as insisting.
void hear(int signal) {
  static std::atomic<std::int64_t> first_ms = 0;
  timespec time = {};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = time.tv_sec * 1000 + time.tv_nsec / 1'000'000 + 1;
  std::int64_t before = 0;
  if (!first_ms.compare_exchange_strong(before, now_ms) && now_ms - before >= 1000) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  bell().ring();
}

}  // namespace

const live::Bell& bell_of_signals() {
  const live::Bell& rung = bell();
  struct sigaction action = {};
  action.sa_handler = hear;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  return rung;
}

}  // namespace vigil::cli
