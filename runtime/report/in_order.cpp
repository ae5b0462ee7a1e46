#include "vigil/report/in_order.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace vigil::report {
namespace {

using Effect = std::function<void()>;
using Job = std::function<void(std::size_t, const Post&)>;

// These bound the memory that waits behind one slow job.
constexpr std::size_t kMostEffects = 16;
constexpr std::size_t kMostJobsAhead = 256;

struct Unwanted {};

class Pool {
 public:
  Pool(std::size_t count, const Job& job) : count_(count), job_(job) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    change([&] { stopped_ = true; });
    for (std::thread& thread : threads_) thread.join();
  }

  /// False if the system gives not even one.
  bool start(std::size_t threads) {
    try {
      while (threads_.size() < threads) threads_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      return !threads_.empty();
    }
    return true;
  }

  void take_effects() {
    while (const Effect effect = next_effect()) effect();
  }

 private:
  struct Outbox {
    std::deque<Effect> effects;
    bool is_done = false;
  };

  template <class Change>
  void change(Change make) {
    {
      const std::lock_guard lock(mutex_);
      make();
    }
    changed_.notify_all();
  }

  Effect next_effect() {
    std::unique_lock lock(mutex_);
    while (first_ < count_) {
      changed_.wait(lock, [&] {
        return !outboxes_.empty() && (outboxes_[0].is_done || !outboxes_[0].effects.empty());
      });
      changed_.notify_all();
      if (std::deque<Effect>& effects = outboxes_[0].effects; !effects.empty()) {
        Effect effect = std::move(effects.front());
        effects.pop_front();
        return effect;
      }
      outboxes_.pop_front();
      ++first_;
    }
    return {};
  }

  void work() {
    for (;;) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return stopped_ || outboxes_.size() < kMostJobsAhead; });
      const std::size_t number = first_ + outboxes_.size();
      if (stopped_ || number == count_) return;
      Outbox& outbox = outboxes_.emplace_back();
      lock.unlock();
      try {
        job_(number, [&](Effect effect) { post(outbox, std::move(effect)); });
      } catch (...) {
        change([&] {
          outbox.effects.emplace_back(
              [error = std::current_exception()] { std::rethrow_exception(error); });
        });
      }
      change([&] { outbox.is_done = true; });
    }
  }

  void post(Outbox& outbox, Effect effect) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stopped_ || outbox.effects.size() < kMostEffects; });
    if (stopped_) throw Unwanted();
    if (!effect) return;
    outbox.effects.push_back(std::move(effect));
    changed_.notify_all();
  }

  std::size_t count_;
  const Job& job_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Outbox> outboxes_;  ///< Of the jobs that have begun, from `first_` on.
  std::size_t first_ = 0;
  bool stopped_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

void run_in_order(std::size_t count, std::size_t threads, const Job& job) {
  threads = std::min(threads, count);
  if (Pool pool(count, job); threads > 1 && pool.start(threads)) return pool.take_effects();
  for (std::size_t i = 0; i < count; ++i) {
    job(i, [](const Effect& effect) {
      if (effect) effect();
    });
  }
}

}  // namespace vigil::report
