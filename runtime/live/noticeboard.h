// Takes figures from the thread that checks to the one that serves them.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

#include "vigil/live/bell.h"
#include "vigil/live/metrics.h"

namespace vigil::live {

/// Figures cost time, so they are worked out only when someone asks.
class Noticeboard {
 public:
  /// It rings when they are asked for.
  [[nodiscard]] const Bell& bell() const { return bell_; }

  void post(Figures figures) {
    const std::scoped_lock lock(mutex_);
    figures_ = std::move(figures);
    posted_at_ = std::chrono::steady_clock::now();
    posted_.notify_all();
  }

  /// While the check is held up, as by a reader of its output, they are the last, with more lag.
  Figures ask() {
    constexpr std::chrono::seconds kPatience{2};
    std::unique_lock lock(mutex_);
    const auto asked_at = std::chrono::steady_clock::now();
    bell_.ring();
    if (posted_.wait_for(lock, kPatience, [&] { return posted_at_ >= asked_at; })) return figures_;
    held_up_since_ = held_up_since_ > posted_at_ ? held_up_since_ : asked_at;
    Figures figures = figures_;
    figures.lag_seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - held_up_since_).count();
    return figures;
  }

 private:
  Bell bell_;
  std::mutex mutex_;
  std::condition_variable posted_;
  Figures figures_;
  std::chrono::steady_clock::time_point posted_at_;
  std::chrono::steady_clock::time_point held_up_since_;
};

}  // namespace vigil::live
