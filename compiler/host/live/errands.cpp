#include "vigil/host/live/errands.h"

#include <pthread.h>
#include <sched.h>

#include <csignal>
#include <utility>

namespace vigil::host {
namespace {

/// A thread inherits its maker's mask, and the host's signals are for the host's threads.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigdelset(&all, fault);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

Errands::Errands() {
  const SignalsBlocked blocked;
  thread_ = std::thread([this] { work(); });
#ifdef SCHED_BATCH
  // Else, on waking, it may take the core of the thread that woke it. It is no harm if this fails.
  const sched_param none{};
  pthread_setschedparam(thread_.native_handle(), SCHED_BATCH, &none);
#endif
}

Errands::~Errands() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  has_work_.notify_one();
  thread_.join();
}

void Errands::add(std::function<void()> errand) {
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(errand));
  }
  has_work_.notify_one();
}

void Errands::wait() {
  std::unique_lock lock(mutex_);
  is_idle_.wait(lock, [&] { return waiting_.empty() && !is_busy_; });
}

void Errands::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    has_work_.wait(lock, [&] { return is_closing_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    std::function<void()> errand = std::move(waiting_.front());
    waiting_.pop_front();
    is_busy_ = true;
    lock.unlock();
    errand();
    errand = nullptr;
    lock.lock();
    is_busy_ = false;
    is_idle_.notify_all();
  }
}

}  // namespace vigil::host
