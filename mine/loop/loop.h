// Drives a rig, tests the rules on its runs and mines again, until nothing changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "vigil/mine_loop/rig/rig.h"
#include "vigil/mine_loop/steer/steering.h"
#include "vigil/mine_miner/miner.h"

namespace vigil::mine {

struct LoopOptions {
  Steering steering = Steering::Guided;
  std::size_t rounds = 10;
  std::size_t steps = 20'000;  ///< In each round.
  std::size_t longest_run = 400;
  std::string folder = {};  ///< Where the runs are kept, if anywhere; see shelf.h.
};

enum class LoopEnd : std::uint8_t { Settled, OutOfRounds, Failed, Interrupted };

struct LoopResult {
  Miner miner;  ///< With all the runs, and the rounds.
  /// Those of the miner's that are to be reported; see Note [Habits] in habits.h.
  std::vector<Rule> rules = {};
  std::size_t untested = 0;  ///< Those that are withheld only for want of another round.
  LoopEnd end = LoopEnd::OutOfRounds;
  std::string failure = {};  ///< Its place and its cause, safe to print.

  [[nodiscard]] bool is_cut_short() const {
    return end == LoopEnd::Failed || end == LoopEnd::Interrupted;
  }
};

/// Mines `sources`, which may be none, and goes on with the rig that `start` gives. `hear` is given
/// each round. What goes wrong with the rig or its runs ends the loop, and so does a cancel; the
/// rules so far are kept. Throws what Miner's constructor throws, and std::invalid_argument.
LoopResult run_loop(const std::function<std::unique_ptr<Rig>()>& start, std::vector<Source> sources,
                    Request request, const LoopOptions& options, const Progress& progress = {},
                    const std::function<void(const Round&)>& hear = {});

}  // namespace vigil::mine
