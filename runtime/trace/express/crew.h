// Gives the legs of a file in order, while other threads read its chunks ahead (see Note: Chunks).
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "vigil/trace/express/chunk.h"

namespace vigil::trace {

/// The caller's thread is one of the crew: it reads a later chunk sooner than wait for the next.
class Crew {
 public:
  /// `threads` is as in ReadOptions. None is started until a run has gone some way.
  Crew(std::size_t threads, std::size_t chunk_bytes, Leg::Shape shape);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Starts a run from the file's offset, where a row starts. The lane must outlive the run.
  void start(Verbatim file, Lane& lane);
  [[nodiscard]] bool is_running() const { return lane_ != nullptr; }
  /// Valid until the next call, or the next run. Null if the lane declines, or the file ends.
  Leg* next();
  /// Ends the run, if there is one. No lane is in use once it returns.
  void stop();

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// A chunk that is read ahead. It has none while that goes on, or if that failed.
  struct Errand {
    std::unique_ptr<Chunk> chunk;
    bool is_done = false;
  };

  void move_to(std::uint64_t index);
  void widen_horizon();
  void hire(std::size_t helpers);
  void help(std::size_t helper);
  void run_errand(Lock& lock, Lane& lane);
  [[nodiscard]] bool has_errand() const { return index_ + errands_.size() < horizon_; }
  [[nodiscard]] std::size_t most_errands() const { return 2 * lanes_.size() + 4; }
  std::unique_ptr<Chunk> take_spare();

  std::size_t most_helpers_;
  std::size_t chunk_bytes_;
  Leg::Shape shape_;
  Verbatim file_;
  Lane* lane_ = nullptr;
  std::unique_ptr<Chunk> chunk_;
  std::vector<std::thread> helpers_;
  std::atomic<bool> is_wanted_ = false;

  std::mutex mutex_;  ///< For all that follows.
  std::condition_variable errand_due_;
  std::condition_variable errand_done_;
  std::vector<std::unique_ptr<Lane>> lanes_;  ///< Of the helpers that have a part in this run.
  std::deque<Errand> errands_;                ///< For the chunks from `index_` on.
  std::uint64_t index_ = 0;                   ///< Of the chunk that the caller takes next.
  std::uint64_t horizon_ = 0;                 ///< The first chunk that is not to be read yet.
  std::vector<std::unique_ptr<Chunk>> spares_;
  bool is_dismissed_ = false;
};

}  // namespace vigil::trace
