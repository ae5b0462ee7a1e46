#include "vigil/mine_loop/steer/forecast.h"

#include <algorithm>

namespace vigil::mine {

Forecast::Forecast(const History& history, const Grid& grid) : history_(history), grid_(grid) {
  find_late_outputs();
  for (std::size_t run = 0; run < history.runs.size(); ++run) {
    for (std::size_t step = 0; step < history.runs[run].sights.size(); ++step) learn(run, step);
  }
}

void Forecast::find_late_outputs() {
  constexpr std::size_t kEnoughTrials = 4000;
  std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> by_last_action;
  std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> by_own_action;
  std::vector<int> lead(grid_.axes().size());
  std::size_t trials = 0;
  for (const PastRun& run : history_.runs) {
    for (std::size_t step = 1; step < run.sights.size() && trials < kEnoughTrials; ++step) {
      const std::uint64_t before = grid_.spot_of(run.sights[step - 1]).state;
      const std::vector<std::uint64_t> cells = grid_.spot_of(run.sights[step]).fine;
      auto& late = by_last_action[stir(before, grid_.cell_of(run.actions[step - 1]))];
      auto& prompt = by_own_action[stir(before, grid_.cell_of(run.actions[step]))];
      if (!late.empty() && !prompt.empty()) {
        ++trials;
        for (std::size_t axis = 0; axis < cells.size(); ++axis) {
          lead[axis] += (late[axis] == cells[axis] ? 1 : 0) - (prompt[axis] == cells[axis] ? 1 : 0);
        }
      }
      late = cells;
      prompt = cells;
    }
  }
  for (std::size_t axis = 0; axis < lead.size(); ++axis) {
    if (lead[axis] >= 0) late_.push_back(axis);
  }
}

void Forecast::learn(std::size_t run, std::size_t step) {
  if (step == 0 || late_.empty()) return;
  const PastRun& past = history_.runs[run];
  const Spot spot = grid_.spot_of(past.sights[step - 1]);
  const std::uint64_t action = grid_.cell_of(past.actions[step - 1]);
  for (const std::uint64_t from : {spot.mode, spot.region, spot.state}) {
    sequels_[stir(from, action)] = {run, step};
  }
}

bool Forecast::is_late(std::size_t output) const {
  return std::ranges::any_of(late_,
                             [&](std::size_t axis) { return grid_.axes()[axis].output == output; });
}

Sight Forecast::situation(const PastRun& run, std::size_t step) const {
  Sight sight = step == 0 ? Sight() : run.sights[step - 1];
  sight.resize(history_.outputs.size(), __builtin_nan(""));
  for (const std::size_t axis : late_) {
    const std::size_t output = grid_.axes()[axis].output;
    sight[output] = value_in(run.sights[step], output);
  }
  return sight;
}

Sight Forecast::next_situation(const PastRun& run) const {
  if (run.sights.empty()) return situation(history_.runs.front(), 0);
  Sight sight = run.sights.back();
  sight.resize(history_.outputs.size(), __builtin_nan(""));
  const Spot spot = grid_.spot_of(sight);
  const std::uint64_t action = grid_.cell_of(run.actions.back());
  for (const std::uint64_t from : {spot.state, spot.region, spot.mode}) {
    const auto sequel = sequels_.find(stir(from, action));
    if (sequel == sequels_.end()) continue;
    const std::vector<Sight>& sights = history_.runs[sequel->second.run].sights;
    for (const std::size_t late : late_) {
      const Axis& axis = grid_.axes()[late];
      const double before = value_in(sights[sequel->second.step - 1], axis.output);
      const double after = value_in(sights[sequel->second.step], axis.output);
      const double moved = sight[axis.output] + (after - before);
      sight[axis.output] = axis.is_number && !__builtin_isnan(moved) ? moved : after;
    }
    break;
  }
  return sight;
}

}  // namespace vigil::mine
