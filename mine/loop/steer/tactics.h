// Ways to choose the next action.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "vigil/mine_loop/steer/atlas.h"

namespace vigil::mine {

/// Each value of each input is as likely as any other.
Action random_action(const std::vector<Input>& inputs, std::mt19937_64& random);

/// With the value of each wide range moved a little.
Action jittered(Action action, const Atlas& atlas, const History& history, std::mt19937_64& random);

/// One way, drawn at random, which is kept for some steps.
class Tactic {
 public:
  /// It goes on from the end of the last run. All three must outlive it. With `persists`, it is
  /// likelier to go on as the run has gone.
  Tactic(const History& history, const Atlas& atlas, std::mt19937_64& random, bool persists);

  Action next();
  /// An action that meets these conditions on inputs, often only just.
  Action next_within(const Probes& probes);

 private:
  enum class Kind : std::uint8_t {
    Explore,  ///< The least tried.
    Stay,     ///< The least tried of those that keep the mode.
    Pin,      ///< The least tried, with some inputs held.
    Repeat,   ///< A few actions, over and over.
  };

  Action draw();
  Action best_of_draws(const Probes& probes);

  const History& history_;
  const Atlas& atlas_;
  std::mt19937_64& random_;
  Kind kind_ = Kind::Explore;
  std::vector<std::optional<std::uint64_t>> pins_;
  std::vector<Action> cycle_;
  bool jitters_ = false;
  std::size_t steps_ = 0;
};

}  // namespace vigil::mine
