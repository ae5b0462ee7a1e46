// Has workers read a batch for the properties that have no keys.
//
// Note [Spreading properties]. What a unit reports on a worker is recorded, and played to the
// listener in the unit's own turn, so the listener hears just what it would with one thread. A unit
// that calls a function or gives notes is left to the caller.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/jit/runner.h"
#include "vigil/run/held_failures.h"
#include "vigil/run/pace.h"
#include "vigil/run/workers.h"

namespace vigil::jit {

class SpreadUnits {
 public:
  /// They must outlive it.
  explicit SpreadUnits(run::Workers& workers) : workers_(workers) {}

  /// For each property without keys, in order. Both must outlive it.
  void offer(Runner& runner, Slot* state);

  /// Starts a batch. Returns the workers if it is to be spread, and then `read` must follow.
  run::Workers* begin(std::size_t rows);
  /// Requires that the Call is ready for the batch.
  void read(const trace::Batch& batch);
  /// If the runner has read the batch, tells the listener what it reported, and returns true.
  bool replay(const Runner& runner, run::Listener& listener);
  void end(std::size_t rows);

 private:
  struct Recording : run::Listener {
    void failed(const run::Failure& failure) override { failures.add(failure); }
    void gave_up(std::size_t /*property*/, RowNumber row, std::string_view why) override {
      fault = {row, std::string(why)};
    }

    run::HeldFailures failures;
    Fault fault;  ///< No failure comes after it.
  };

  struct Member {
    Runner* runner;
    Slot* state;
    Recording recording = {};
  };

  run::Workers& workers_;
  std::vector<Member> members_;
  std::size_t replayed_ = SIZE_MAX;  ///< Of the members.
  run::Pace pace_;
  std::optional<run::Pace::Time> start_;
};

}  // namespace vigil::jit
