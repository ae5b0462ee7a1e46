// Judges and frees the requirements that have gone, off the checking thread. See Note [The swap].
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "vigil/host/live/errands.h"
#include "vigil/host/live/lineup.h"

namespace vigil::host {

/// All of it is for the checking thread.
class Sweeper {
 public:
  Sweeper(std::size_t remembered, bool tells) : remembered_(remembered), tells_(tells) {}

  /// `gone` are those of its members that are no longer in force.
  void take(std::unique_ptr<Lineup> old, std::vector<const Member*> gone);

  /// The violations that were found only as their requirements were judged.
  [[nodiscard]] bool has_tidings() const { return has_tidings_.load(std::memory_order_relaxed); }
  void collect(Tidings& tidings);

  /// These two wait for all that it has taken.
  void wait() { errands_.wait(); }
  const Retired& retired() {
    wait();
    return retired_;
  }

 private:
  void retire(const Member& member);

  std::size_t remembered_;
  bool tells_;
  Retired retired_;
  std::mutex mutex_;
  std::vector<Tidings> tidings_;  ///< Under `mutex_`.
  std::atomic<bool> has_tidings_ = false;
  Errands errands_;  ///< Last, so that it stops before the rest goes.
};

}  // namespace vigil::host
