// Guesses the state in which the next inputs will arrive.
//
// Note [Situations]
// A rig may answer with its state before a step's inputs act, or after; and each output may differ
// in that. An output of the first sort is *late*: the inputs of the step before predict it at least
// as well as those of its own. A step's *situation* has the late outputs of its own answer, and the
// others of the answer before. So inputs always act on the situation, but it must be forecast when
// they are chosen.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "vigil/mine_loop/steer/grid.h"
#include "vigil/mine_loop/steer/history.h"

namespace vigil::mine {

class Forecast {
 public:
  /// Both must outlive it. It learns from all the steps so far.
  Forecast(const History& history, const Grid& grid);

  /// Learns from a step that has been added since.
  void learn(std::size_t run, std::size_t step);

  [[nodiscard]] bool is_late(std::size_t output) const;
  [[nodiscard]] Sight situation(const PastRun& run, std::size_t step) const;
  /// The situation of the step that `run` is about to take.
  [[nodiscard]] Sight next_situation(const PastRun& run) const;

 private:
  struct StepAt {
    std::size_t run = 0;
    std::size_t step = 0;
  };

  void find_late_outputs();

  const History& history_;
  const Grid& grid_;
  std::vector<std::size_t> late_;  ///< Axes.
  /// By a state, region or mode and an action: a step that followed them.
  std::unordered_map<std::uint64_t, StepAt> sequels_;
};

}  // namespace vigil::mine
