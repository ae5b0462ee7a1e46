#include "vigil/mine_loop/steer/atlas.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace vigil::mine {
namespace {

constexpr std::size_t kTallies = std::size_t{1} << 22;
constexpr std::size_t kLargestFamily = 100'000;
constexpr std::size_t kMostPairedAxes = 12;
constexpr std::size_t kMostGoalsWeighed = 500;

std::uint64_t key_of_mode(std::uint64_t mode) { return hash_of('m', mode); }

}  // namespace

Atlas::Atlas(const History& history, const std::vector<Rule>& rules, std::vector<Aim> aims)
    : history_(history),
      grid_(history, rules),
      forecast_(history, grid_),
      aims_(std::move(aims)),
      tallies_(kTallies) {
  for (std::size_t run = 0; run < history.runs.size(); ++run) {
    for (std::size_t step = 0; step < history.runs[run].sights.size(); ++step) survey(run, step);
  }
}

Atlas::Findings Atlas::add(std::size_t step) {
  forecast_.learn(history_.runs.size() - 1, step);
  return survey(history_.runs.size() - 1, step);
}

template <class Visit>
void Atlas::for_each_tally(const Spot& spot, const Action& action, const Visit& visit) const {
  const std::uint64_t whole = grid_.cell_of(action);
  visit(hash_of('s', spot.state, whole) % kTallies, 2.0);
  visit(hash_of('r', spot.region, whole) % kTallies, 1.0);
  visit(hash_of('m', spot.mode, whole) % kTallies, 2.0);
  for (std::size_t axis = 0; axis < spot.fine.size(); ++axis) {
    visit(hash_of('f', spot.fine[axis], whole) % kTallies, 1.0);
    if (!grid_.axes()[axis].is_number) continue;
    visit(hash_of('n', spot.mode, spot.fine[axis], whole) % kTallies, 2.0);
  }
  for (std::size_t input = 0; input < action.size(); ++input) {
    visit(hash_of('i', spot.state, grid_.cell_of(input, action[input])) % kTallies, 0.5);
    visit(hash_of('v', spot.mode, input, action[input]) % kTallies, 0.5);
  }
}

Atlas::Findings Atlas::survey(std::size_t run, std::size_t step) {
  const PastRun& past = history_.runs[run];
  const Action& action = past.actions[step];
  const Sight situation = forecast_.situation(past, step);
  Spot spot = grid_.spot_of(situation);
  const Chart::Node node = chart_.node_at(spot, situation);
  if (step == 0) {
    chart_.add_start(node);
    trail_ = {};
    trail_.spot = spot;
    trail_.dwells.resize(spot.fine.size());
    for (const Aim& aim : aims_) trail_.ages.push_back(aim.starts_open ? 1 : 0);
  } else {
    next_modes_[stir(trail_.spot.mode, trail_.action)] = spot.mode;
    chart_.add_edge({trail_.node, node, trail_.action, static_cast<std::uint32_t>(run),
                     static_cast<std::uint32_t>(step - 1)});
  }
  trail_.node = node;
  trail_.run = run;
  trail_.step = step;
  trail_.action = grid_.cell_of(action);
  trail_.findings = {.is_new_trial = chart_.edge_from(node, trail_.action) == nullptr};
  trail_.is_news = trail_.findings.is_new_trial || !chart_.is_trusted();
  for_each_tally(spot, action, [&](std::size_t index, double) {
    if (tallies_[index] < UINT8_MAX) ++tallies_[index];
  });

  mark(Family::Mode, hash_of('M', spot.mode));
  if (trail_.is_news) mark_state(situation, spot);
  mark_past(spot);
  mark_risks(situation, spot);
  for (std::size_t aim = 0; aim < aims_.size(); ++aim) {
    if (!aims_[aim].has_stretch) continue;
    trail_.ages[aim] = aims_[aim].age_after(trail_.ages[aim], past, step);
  }
  trail_.spot = std::move(spot);
  return trail_.findings;
}

void Atlas::mark_state(const Sight& situation, const Spot& spot) {
  mark(Family::Value, key_of_mode(spot.mode));
  mark(Family::State, hash_of('s', spot.state));
  for (std::size_t axis = 0; axis < spot.fine.size(); ++axis) {
    mark(Family::Value, spot.fine[axis]);
    for (std::size_t other = 0; other < axis && axis < kMostPairedAxes; ++other) {
      mark(Family::Pair, stir(spot.coarse[axis], spot.coarse[other]));
    }
    const double value = value_in(situation, grid_.axes()[axis].output);
    if (!grid_.axes()[axis].is_number || std::isnan(value)) continue;
    mark(Family::Pair, stir(spot.mode, spot.fine[axis]));
    for (const int sign : {-1, 1}) {
      mark(Family::Extreme, hash_of('x', axis, sign), sign * value);
      mark(Family::Extreme, hash_of('x', axis, sign, spot.mode), sign * value);
    }
  }
}

void Atlas::mark_past(const Spot& spot) {
  if (spot.mode != trail_.spot.mode) {
    trail_.earlier_modes = {trail_.spot.mode, trail_.earlier_modes[0]};
    mark(Family::Past, hash_of('e', spot.mode, trail_.earlier_modes[0]));
    mark(Family::Past, hash_of('e', spot.mode, trail_.earlier_modes[0], trail_.earlier_modes[1]));
  }
  for (std::size_t axis = 0; axis < spot.fine.size(); ++axis) {
    if (grid_.axes()[axis].is_number) continue;
    std::size_t& dwell = trail_.dwells[axis];
    dwell = spot.fine[axis] == trail_.spot.fine[axis] ? dwell + 1 : 1;
    mark(Family::Past, hash_of('d', spot.fine[axis], std::bit_width(dwell)));
    mark(Family::Wait, hash_of('d', spot.fine[axis]), static_cast<double>(dwell));
  }
}

void Atlas::mark_risks(const Sight& situation, const Spot& spot) {
  for (std::size_t index = 0; index < aims_.size(); ++index) {
    const Aim& aim = aims_[index];
    if (!trail_.is_news && !aim.is_doubt && !aim.is_to_stall) continue;
    const auto age = static_cast<double>(trail_.ages[index]);
    if (aim.has_stretch && age == 0) continue;
    if (aim.is_to_stall) mark(Family::Wait, hash_of('w', index), age);
    if (!aim.strike.pass(situation)) continue;
    const Family family = aim.is_doubt ? Family::Doubt : Family::Risk;
    mark(family, hash_of('a', index, spot.mode), 0, index);
    if (aim.has_stretch) continue;
    // A rule is weakest at its thresholds, and at the far ends of what it leaves open.
    for (std::size_t axis = 0; axis < spot.fine.size(); ++axis) {
      const double value = value_in(situation, grid_.axes()[axis].output);
      if (!grid_.axes()[axis].is_number || std::isnan(value)) continue;
      for (const int sign : {-1, 1}) {
        const bool is_bounded = std::ranges::any_of(aim.strike.outputs, [&](const Probe& probe) {
          return probe.index == grid_.axes()[axis].output && !probe.passes(sign * HUGE_VAL);
        });
        if (aim.is_doubt && !is_bounded) continue;
        mark(family, hash_of('t', index, axis, sign), sign * value, index);
      }
    }
  }
}

void Atlas::mark(Family family, std::uint64_t key, double record, std::optional<std::size_t> aim) {
  const Landmark here{trail_.run, trail_.step, trail_.node, aim, record};
  auto known = landmarks_.find(key);
  if (known == landmarks_.end()) {
    std::vector<std::uint64_t>& keys = families_[static_cast<std::size_t>(family)];
    if (keys.size() == kLargestFamily) return;
    keys.push_back(key);
    known = landmarks_.emplace(key, here).first;
    trail_.findings.has_new_landmark |= family != Family::State;
  }
  Landmark& landmark = known->second;
  if (record < landmark.record) return;
  if (record > landmark.record) {
    landmark = here;
    trail_.findings.has_new_landmark = true;
  } else if (trail_.step < landmark.step) {
    landmark.run = trail_.run;
    landmark.step = trail_.step;
  }
  if (trail_.findings.is_new_trial) landmark.node = trail_.node;
  if ((trail_.findings.is_new_trial || family == Family::Doubt || family == Family::Mode) &&
      (!aim || aims_[*aim].strike.pass(history_.runs[trail_.run].actions[trail_.step]))) {
    ++landmark.trials;
  }
}

Chart::Node Atlas::here() const {
  const Chart::Edge* edge = chart_.edge_from(trail_.node, trail_.action);
  return edge != nullptr && edge->is_sure ? edge->to : Chart::kNowhere;
}

double Atlas::promise(const Spot& spot, const Action& action) const {
  double sum = 0;
  for_each_tally(spot, action,
                 [&](std::size_t index, double weight) { sum += weight / (1 + tallies_[index]); });
  const auto next = next_modes_.find(stir(spot.mode, grid_.cell_of(action)));
  if (next == next_modes_.end()) return sum + 1;
  const auto there = landmarks_.find(key_of_mode(next->second));
  return there == landmarks_.end() ? sum : sum + 4 / std::sqrt(16.0 + there->second.trials);
}

bool Atlas::keeps_mode(const Spot& spot, const Action& action) const {
  const auto next = next_modes_.find(stir(spot.mode, grid_.cell_of(action)));
  return next == next_modes_.end() || next->second == spot.mode;
}

std::optional<std::uint64_t> Atlas::goal_in(Family family, std::size_t reach,
                                            const std::unordered_map<std::uint64_t, int>& failures,
                                            std::mt19937_64& random) const {
  const std::vector<std::uint64_t>& keys = families_[static_cast<std::size_t>(family)];
  std::optional<std::uint64_t> best;
  double least = HUGE_VAL;
  for (std::size_t draw = 0; draw < std::min(2 * keys.size(), kMostGoalsWeighed); ++draw) {
    const std::uint64_t key = keys[random() % keys.size()];
    const Landmark& landmark = landmarks_.at(key);
    if (landmark.step >= reach) continue;
    const auto failed = failures.find(key);
    const double doubt = 1 + (failed == failures.end() ? 0 : failed->second);
    const double cost = (2.0 + landmark.trials) * doubt * doubt *
                        std::sqrt(16 + static_cast<double>(landmark.step));
    if (cost < least) {
      least = cost;
      best = key;
    }
  }
  return best;
}

}  // namespace vigil::mine
