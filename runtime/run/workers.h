// Threads that help a monitor with the parts of one batch.
//
// Note [Workers]. The caller takes tasks too, and never waits for a worker to wake: one that comes
// late, or has no core, finds its tasks done. Each thread has a lane of consecutive tasks, the same
// from call to call, so that a task's state stays in one core's cache. A thread whose lane is empty
// takes from the far end of another. An idle worker offers its core to other threads for a moment,
// which bridges the gap between two batches, and then sleeps.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "vigil/run/monitor.h"

namespace vigil::run {

/// For one calling thread at a time. No thread is started before there is a task for it.
class Workers {
 public:
  explicit Workers(Cores cores);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] Cores cores() const { return cores_; }

  /// Calls `task(i)` once for each i below `count`, and returns when all have. Then it throws what
  /// the first of them threw, if any did. A task must not call it.
  template <class Task>
  void run(std::size_t count, const Task& task) {
    run(count, &task, [](const void* it, std::size_t i) { (*static_cast<const Task*>(it))(i); });
  }

 private:
  using Invoke = void (*)(const void*, std::size_t);
  struct alignas(8) Span {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };
  struct alignas(64) Lane {
    std::atomic<Span> tasks;
  };

  void run(std::size_t count, const void* task, Invoke invoke);
  void start(std::size_t threads);
  void serve(std::size_t lane, std::uint32_t seen);
  void take_tasks(std::size_t own);
  void perform(std::size_t task);

  Cores cores_;
  std::vector<Lane> lanes_;  ///< The first is the caller's.
  const void* task_ = nullptr;
  Invoke invoke_ = nullptr;
  std::atomic<std::uint32_t> round_ = 0;
  std::atomic<std::uint32_t> unfinished_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex throwing_;
  std::exception_ptr thrown_;
  std::size_t thrower_ = 0;
  std::vector<std::thread> threads_;
};

}  // namespace vigil::run
