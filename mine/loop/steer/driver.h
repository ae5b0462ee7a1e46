// Plays a rig's runs, and chooses their inputs.
//
// A guided run replays the way to a landmark (Note [Landmarks] in atlas.h), and goes on from there
// while it finds something new. Some runs are random and some long, whatever they find, so that no
// rule can rest on the search's habits.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "vigil/mine_loop/rig/rig.h"
#include "vigil/mine_loop/steer/atlas.h"
#include "vigil/mine_loop/steer/steering.h"
#include "vigil/mine_table/progress.h"

namespace vigil::mine {

class Driver {
 public:
  /// The rig must outlive it.
  Driver(Rig& rig, Steering steering, std::uint64_t seed, std::size_t longest_run);

  /// Plays just so many steps. If it throws what the rig throws, the last run is the one that was
  /// cut short, and has the action that got no answer.
  void drive(std::size_t steps, const Targets& targets, const Progress& progress = {});

  [[nodiscard]] const History& history() const { return history_; }
  /// The rows of each run since the last call, as JSON lines.
  std::vector<std::string> take_traces() { return std::exchange(traces_, {}); }

  struct Coverage {
    std::size_t states = 0;
    std::size_t last_new_mode = 0;  ///< The run in which the latest first came.
  };
  [[nodiscard]] Coverage coverage() const;
  /// False only once steering has found that states and actions fix what follows.
  [[nodiscard]] bool is_noisy() const { return !atlas_ || !atlas_->chart().is_trusted(); }

 private:
  /// What a run is for. The first are the families of landmarks.
  static constexpr std::size_t kRandomRun = kFamilies;
  static constexpr std::size_t kLongRun = kFamilies + 1;
  static constexpr std::size_t kPlottedRun = kFamilies + 2;

  struct Plot {
    std::size_t aim = 0;
    bool is_charted = false;  ///< Or else spliced.
  };

  void survey(const Targets& targets);
  void start_run(std::uint32_t seed);
  std::uint32_t fresh_seed() { return static_cast<std::uint32_t>(random_() >> 33); }
  Atlas::Findings play(std::span<const Action> actions);
  [[nodiscard]] std::size_t room() const;
  void run_at_random(std::size_t steps);
  void pursue(std::size_t purpose);
  bool run_next_plot();
  bool go_to(Chart::Node goal);
  bool vary_way_to(Chart::Node goal);
  [[nodiscard]] std::vector<Action> actions_of(const Chart::Way& way) const;
  void strike(const Aim& aim);
  void explore(std::size_t patience, bool persists, bool is_long);

  Rig& rig_;
  Steering steering_;
  std::mt19937_64 random_;
  std::size_t longest_run_;
  History history_;
  std::vector<std::string> traces_;
  std::unique_ptr<Atlas> atlas_;
  std::unordered_map<std::uint64_t, int> failures_;
  std::array<double, kFamilies + 3> spent_ = {};
  std::vector<Plot> plots_;  ///< Those still to be tried.
  bool can_go_on_ = false;   ///< From the end of the last run.
  std::size_t trials_ = 0;
  std::size_t steps_ = 0;
  std::size_t last_step_ = 0;  ///< Of this call of `drive`.
};

}  // namespace vigil::mine
