#include "vigil/run/workers.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace vigil::run {
namespace {

constexpr std::size_t kMostThreads = 64;
/// A few times what it costs to sleep and be woken.
constexpr std::chrono::microseconds kPatience{100};

/// Waits until the value is no longer `old`, and returns it.
std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto limit = std::chrono::steady_clock::now() + kPatience;
  while (value == old && std::chrono::steady_clock::now() < limit) std::this_thread::yield();
  value.wait(old);
  return value;
}

}  // namespace

Workers::Workers(Cores cores)
    : cores_{std::clamp<std::size_t>(cores.count, 1, kMostThreads), cores.eager},
      lanes_(cores_.count) {}

Workers::~Workers() {
  if (threads_.empty()) return;
  stopping_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(std::size_t count, const void* task, Invoke invoke) {
  const std::size_t lanes = std::min(count, lanes_.size());
  start(lanes);
  task_ = task;
  invoke_ = invoke;
  unfinished_ = static_cast<std::uint32_t>(count);
  const auto border = [&](std::size_t i) { return static_cast<std::uint32_t>(i * count / lanes); };
  for (std::size_t i = 0; i < lanes; ++i) lanes_[i].tasks = {border(i), border(i + 1)};
  if (lanes > 1) {
    ++round_;
    round_.notify_all();
  }
  take_tasks(0);
  for (std::uint32_t left = unfinished_; left != 0;) left = await_change(unfinished_, left);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void Workers::start(std::size_t threads) try {
  while (threads_.size() + 1 < threads) {
    threads_.emplace_back(&Workers::serve, this, threads_.size() + 1, round_.load());
  }
} catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the others take its lane.
}

void Workers::serve(std::size_t lane, std::uint32_t seen) {
  for (;;) {
    seen = await_change(round_, seen);
    if (stopping_) return;
    take_tasks(lane);
  }
}

// A late worker may take a task of the next round, which is as good: it reads `task_` only then.
void Workers::take_tasks(std::size_t own) {
  for (std::size_t step = 0; step < lanes_.size(); ++step) {
    std::atomic<Span>& tasks = lanes_[(own + step) % lanes_.size()].tasks;
    for (Span span = tasks; span.first < span.end; span = tasks) {
      const Span rest = step == 0 ? Span{span.first + 1, span.end} : Span{span.first, span.end - 1};
      if (tasks.compare_exchange_weak(span, rest)) perform(step == 0 ? span.first : rest.end);
    }
  }
}

void Workers::perform(std::size_t task) {
  try {
    invoke_(task_, task);
  } catch (...) {
    const std::scoped_lock lock(throwing_);
    if (!thrown_ || task < thrower_) {
      thrown_ = std::current_exception();
      thrower_ = task;
    }
  }
  if (--unfinished_ == 0) unfinished_.notify_one();
}

}  // namespace vigil::run
