// What has been seen of a rig, how to get back there, and what has been tried there.
//
// Note [Landmarks]
// A *landmark* is something true of a step: an output's value, a pair of them, the whole state, the
// last few modes, how long a value has lasted, or that a rule is at risk. Each keeps the shortest
// way to it. A *record* is a landmark for the most of something, such as a number or the wait for a
// response, and keeps the way to the best so far. The next run goes to the landmark at which least
// has been tried. Each family of landmarks gets an equal share of the steps, so one that noise
// makes endless cannot starve the others; and modes and durations tell apart some states that are
// hidden.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <unordered_map>
#include <vector>

#include "vigil/mine_loop/steer/aims.h"
#include "vigil/mine_loop/steer/chart.h"
#include "vigil/mine_loop/steer/forecast.h"
#include "vigil/mine_loop/steer/grid.h"

namespace vigil::mine {

enum class Family : std::uint8_t { Mode, Value, Pair, State, Past, Extreme, Risk, Doubt, Wait };
inline constexpr std::size_t kFamilies = 9;

struct Landmark {
  std::size_t run = 0;
  std::size_t step = 0;                ///< That many of the run's actions lead here.
  Chart::Node node = Chart::kNowhere;  ///< Where it was last seen with a new trial.
  std::optional<std::size_t> aim;
  double record = 0;
  std::uint32_t trials = 0;  ///< Steps from here with a state and an action that were a new pair.
};

class Atlas {
 public:
  /// Surveys all the runs of `history`, which must outlive it.
  Atlas(const History& history, const std::vector<Rule>& rules, std::vector<Aim> aims);
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  struct Findings {
    bool is_new_trial = false;
    bool has_new_landmark = false;
  };
  /// Takes in the last step of the last run. Each must be taken in, in order.
  Findings add(std::size_t step);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Forecast& forecast() const { return forecast_; }
  [[nodiscard]] const std::vector<Aim>& aims() const { return aims_; }
  [[nodiscard]] Chart& chart() { return chart_; }
  /// The state that the last step has led to, if the chart knows.
  [[nodiscard]] Chart::Node here() const;

  /// How little the action has been tried in such a spot, and in those that it is known to lead to.
  [[nodiscard]] double promise(const Spot& spot, const Action& action) const;
  /// Whether the action left the mode as it was, when it was last tried there.
  [[nodiscard]] bool keeps_mode(const Spot& spot, const Action& action) const;

  /// The key of the least tried landmark that is under `reach` steps away. `failures` counts the
  /// visits to each that have brought nothing.
  [[nodiscard]] std::optional<std::uint64_t> goal_in(
      Family family, std::size_t reach, const std::unordered_map<std::uint64_t, int>& failures,
      std::mt19937_64& random) const;
  [[nodiscard]] const Landmark& landmark(std::uint64_t key) const { return landmarks_.at(key); }

 private:
  /// What the run that is being surveyed has done so far.
  struct Trail {
    std::size_t run = 0;
    std::size_t step = 0;
    Spot spot;
    Chart::Node node = Chart::kNowhere;
    std::uint64_t action = 0;
    std::array<std::uint64_t, 2> earlier_modes = {};
    std::vector<std::size_t> dwells;  ///< For each axis.
    std::vector<std::size_t> ages;    ///< For each aim.
    Findings findings;
    bool is_news = false;  ///< Otherwise the step repeats one that has left its marks.
  };

  Findings survey(std::size_t run, std::size_t step);
  void mark_state(const Sight& situation, const Spot& spot);
  void mark_past(const Spot& spot);
  void mark_risks(const Sight& situation, const Spot& spot);
  void mark(Family family, std::uint64_t key, double record = 0,
            std::optional<std::size_t> aim = std::nullopt);
  template <class Visit>
  void for_each_tally(const Spot& spot, const Action& action, const Visit& visit) const;

  const History& history_;
  Grid grid_;
  Forecast forecast_;
  Chart chart_;
  std::vector<Aim> aims_;
  Trail trail_;
  std::unordered_map<std::uint64_t, Landmark> landmarks_;
  std::array<std::vector<std::uint64_t>, kFamilies> families_;
  std::vector<std::uint8_t> tallies_;  ///< By hash. A collision only makes something look tried.
  std::unordered_map<std::uint64_t, std::uint64_t> next_modes_;
};

}  // namespace vigil::mine
