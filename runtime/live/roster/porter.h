// Concludes the requirements that have gone, and frees their state and code, on a thread of its
// own. That takes time for each key, for which the rows should not wait.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "vigil/live/bell.h"
#include "vigil/live/roster/sentry.h"

namespace vigil::live {

class Porter {
 public:
  struct Remains {
    report::Stint stint;
    std::vector<Tiding> tidings = {};  ///< What it had withheld.
  };

  /// It rings the bell when it has remains.
  explicit Porter(const Bell& bell);
  Porter(const Porter&) = delete;
  Porter& operator=(const Porter&) = delete;
  ~Porter();

  void give(std::unique_ptr<Sentry> sentry, report::Stint::Exit exit);
  /// In the order in which they were given. If it `waits`, they are all.
  std::vector<Remains> take(bool waits);
  /// Whether all that it was given have been taken.
  [[nodiscard]] bool is_idle() const { return untaken_ == 0; }

 private:
  struct Job {
    std::unique_ptr<Sentry> sentry;
    report::Stint::Exit exit;
    std::optional<report::Stint> stint = std::nullopt;
  };

  void work();

  const Bell& bell_;
  std::size_t untaken_ = 0;  ///< Only the checking thread uses it.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::vector<Remains> done_;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace vigil::live
