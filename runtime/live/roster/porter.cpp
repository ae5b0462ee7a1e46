#include "vigil/live/roster/porter.h"

#include <pthread.h>
#include <sched.h>

#include <utility>

#include "vigil/live/background.h"

namespace vigil::live {

Porter::Porter(const Bell& bell) : bell_(bell), thread_(in_background([this] { work(); })) {}

Porter::~Porter() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Porter::give(std::unique_ptr<Sentry> sentry, report::Stint::Exit exit) {
  Job job{std::move(sentry), exit};
  if (job.sentry->requirement().calls_functions) job.stint = job.sentry->conclude(End::Open);
  ++untaken_;
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_all();
}

std::vector<Porter::Remains> Porter::take(bool waits) {
  std::unique_lock lock(mutex_);
  if (waits) changed_.wait(lock, [&] { return done_.size() == untaken_; });
  untaken_ -= done_.size();
  return std::exchange(done_, {});
}

void Porter::work() {
#ifdef __linux__
  // Else its waking may take the core from the checking thread, in the midst of a change.
  const sched_param no_priority{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
#endif
  for (std::unique_lock lock(mutex_);;) {
    changed_.wait(lock, [&] { return is_closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    Remains remains{job.stint ? *std::move(job.stint) : job.sentry->conclude(End::Open)};
    remains.stint.exit = job.exit;
    std::vector<trace::Notice> unwanted;
    job.sentry->hand_over(remains.tidings, unwanted);
    job.sentry.reset();
    lock.lock();
    done_.push_back(std::move(remains));
    changed_.notify_all();
    bell_.ring();
  }
}

}  // namespace vigil::live
