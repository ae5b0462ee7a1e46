// A thread that runs errands in order.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace vigil::host {

class Errands {
 public:
  Errands();
  Errands(const Errands&) = delete;
  Errands& operator=(const Errands&) = delete;
  /// Runs those that are left.
  ~Errands();

  /// The errand must not throw. It is destroyed on the thread too.
  void add(std::function<void()> errand);
  /// Until all that were added are done.
  void wait();

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_idle_;
  std::deque<std::function<void()>> waiting_;
  bool is_busy_ = false;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace vigil::host
