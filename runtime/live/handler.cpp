#include "vigil/live/handler.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "vigil/live/background.h"
#include "vigil/live/handler_complaints.h"
#include "vigil/live/handler_process.h"

namespace vigil::live {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// The longest durations would overflow the clock.
Clock::time_point after(milliseconds length) {
  return Clock::now() + std::min<milliseconds>(length, std::chrono::years(100));
}

std::string in_seconds(milliseconds length) {
  return fmt::format("{}s", std::chrono::duration<double>(length).count());
}

}  // namespace

class Handler::Worker {
 public:
  Worker(HandlerOptions options, std::function<void(std::string_view)> say)
      : options_(std::move(options)), complaints_(std::move(say), options_.reminder) {
    keep_statuses_of_children();
    thread_ = in_background([this] { work(); });
  }

  ~Worker() {
    raise(is_stopping_);
    thread_.join();
    complaints_.conclude(std::ssize(backlog_));
  }

  void give(std::string_view violation) {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] {
      return backlog_.empty() || bytes_ + violation.size() <= options_.backlog_bytes;
    };
    if (options_.may_wait) shrunk_.wait(lock, has_room);
    if (has_room()) {
      backlog_.emplace_back(violation);
      bytes_ += violation.size();
      if (backlog_.size() == 1) stirred_.notify_one();
      return;
    }
    ++counts_.dropped;
    lock.unlock();
    complaints_.add(Trouble::Dropped, "was not run, as too many violations wait for it", violation);
  }

  std::vector<std::string> backlog() const {
    const std::lock_guard lock(mutex_);
    return {backlog_.begin(), backlog_.end()};
  }

  HandlerCounts counts() const {
    const std::lock_guard lock(mutex_);
    HandlerCounts counts = counts_;
    counts.waiting = std::ssize(backlog_);
    return counts;
  }

  bool drain(milliseconds patience) {
    std::unique_lock lock(mutex_);
    return shrunk_.wait_until(lock, after(patience), [&] { return backlog_.empty(); });
  }

 private:
  enum class Outcome : std::uint8_t { Handled, Failed, Interrupted };

  void work() {
    while (const std::string* violation = next()) {
      const Outcome outcome = handle(*violation);
      if (outcome == Outcome::Interrupted) return;
      const std::lock_guard lock(mutex_);
      ++(outcome == Outcome::Handled ? counts_.handled : counts_.failed);
      bytes_ -= violation->size();
      backlog_.pop_front();
      shrunk_.notify_all();
    }
  }

  /// Null when it is time to stop. A deque's front stays in place as more is added.
  const std::string* next() {
    const auto has_work = [&] { return is_stopping_ || !backlog_.empty(); };
    for (;;) {
      complaints_.remind();
      const Clock::time_point due = complaints_.due().value_or(after(milliseconds::max()));
      std::unique_lock lock(mutex_);
      if (!stirred_.wait_until(lock, due, has_work)) continue;
      has_ended_ = false;
      return is_stopping_ ? nullptr : &backlog_.front();
    }
  }

  Outcome handle(const std::string& violation) {
    const auto failed = [&](const std::string& how) {
      complaints_.add(Trouble::Failed, how, violation);
      return Outcome::Failed;
    };
    std::optional<ShellProcess> process;
    try {
      process.emplace(options_.command, violation, [this] { raise(has_ended_); });
    } catch (const std::system_error& error) {
      return failed(std::string("could not start: ") + error.what());
    }
    const Clock::time_point deadline = after(options_.timeout);
    if (options_.slow < options_.timeout && wait_until(after(options_.slow)) == Woken::Late) {
      complaints_.add(Trouble::Slow, "is still running after " + in_seconds(options_.slow),
                      violation);
    }
    const Woken woken = wait_until(deadline);
    if (woken == Woken::Ended) {
      const std::optional<std::string> failure = process->failure();
      return failure ? failed(*failure) : Outcome::Handled;
    }
    process->stop(options_.grace);
    if (woken == Woken::Stopping) return Outcome::Interrupted;
    return failed("timed out after " + in_seconds(options_.timeout) + " and was ended");
  }

  enum class Woken : std::uint8_t { Ended, Stopping, Late };

  Woken wait_until(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    stirred_.wait_until(lock, deadline, [&] { return has_ended_ || is_stopping_; });
    if (has_ended_) return Woken::Ended;
    return is_stopping_ ? Woken::Stopping : Woken::Late;
  }

  void raise(bool& flag) {
    const std::lock_guard lock(mutex_);
    flag = true;
    stirred_.notify_one();
  }

  HandlerOptions options_;
  Complaints complaints_;  ///< Never called under the mutex, as saying may block.
  mutable std::mutex mutex_;
  std::condition_variable stirred_;  ///< For the thread.
  std::condition_variable shrunk_;   ///< For callers.
  std::deque<std::string> backlog_;  ///< The first is being handled.
  std::size_t bytes_ = 0;
  HandlerCounts counts_;
  bool has_ended_ = false;
  bool is_stopping_ = false;
  std::thread thread_;
};

Handler::Handler(HandlerOptions options, std::function<void(std::string_view)> say)
    : worker_(std::make_unique<Worker>(std::move(options), std::move(say))) {}

Handler::~Handler() = default;

void Handler::give(std::string_view violation) { worker_->give(violation); }

std::vector<std::string> Handler::backlog() const { return worker_->backlog(); }

HandlerCounts Handler::counts() const { return worker_->counts(); }

bool Handler::drain(std::chrono::milliseconds patience) { return worker_->drain(patience); }

}  // namespace vigil::live
