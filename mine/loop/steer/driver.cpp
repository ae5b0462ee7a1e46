#include "vigil/mine_loop/steer/driver.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "vigil/mine_loop/steer/plots.h"
#include "vigil/mine_loop/steer/splices.h"
#include "vigil/mine_loop/steer/tactics.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kStepsOfFirstLook = 200;
constexpr std::size_t kStepsOfARandomRun = 50;
constexpr std::size_t kMostAims = 400;
constexpr int kSplicesOfAnAim = 4;
/// Of the steps, for each purpose.
constexpr std::array<double, kFamilies + 3> kShares{2, 1, 2, 2, 0.5, 1, 3, 3, 0.5, 0.3, 0.5, 3};

}  // namespace

Driver::Driver(Rig& rig, Steering steering, std::uint64_t seed, std::size_t longest_run)
    : rig_(rig), steering_(steering), random_(seed), longest_run_(longest_run) {
  history_.inputs = rig.inputs();
}

void Driver::drive(std::size_t steps, const Targets& targets, const Progress& progress) {
  const std::size_t first_step = steps_;
  last_step_ = steps_ + steps;
  atlas_.reset();
  can_go_on_ = false;
  std::size_t next_survey = kStepsOfFirstLook;
  while (steps_ < last_step_) {
    progress.step("driving", static_cast<double>(steps_ - first_step) / static_cast<double>(steps));
    if (steering_ == Steering::Random) {
      run_at_random(longest_run_);
      continue;
    }
    // The grid is drawn anew as more of the ranges is known.
    if (steps_ >= next_survey) {
      survey(targets);
      next_survey = 3 * steps_;
    }
    const auto purpose =
        atlas_ ? static_cast<std::size_t>(std::ranges::min_element(spent_) - spent_.begin())
               : kRandomRun;
    const std::size_t before = steps_;
    const std::size_t trials = trials_;
    pursue(purpose);
    // A step that tries something new is cheap, so purposes that bear fruit get more.
    const double cost =
        1 + static_cast<double>(steps_ - before) - 0.5 * static_cast<double>(trials_ - trials);
    spent_[purpose] += cost / kShares[purpose];
  }
  rig_.settle();
}

void Driver::survey(const Targets& targets) {
  std::vector<Aim> aims = aims_at(targets, history_);
  while (aims.size() > kMostAims) {
    std::swap(aims[random_() % aims.size()], aims.back());
    aims.pop_back();
  }
  atlas_.reset();
  atlas_ = std::make_unique<Atlas>(history_, targets.candidates, std::move(aims));
  failures_.clear();
  plots_.clear();
  // They are taken from the end, so each aim has its charted plot before any has a splice.
  for (int pass = kSplicesOfAnAim; pass >= 0; --pass) {
    const std::size_t first = plots_.size();
    for (std::size_t aim = 0; aim < atlas_->aims().size(); ++aim) {
      if (!atlas_->aims()[aim].has_stretch) continue;
      plots_.push_back({aim, pass == 0});
      std::swap(plots_.back(), plots_[first + random_() % (plots_.size() - first)]);
    }
  }
}

void Driver::start_run(std::uint32_t seed) {
  history_.runs.push_back({.seed = seed, .actions = {}, .sights = {}});
  traces_.emplace_back();
  can_go_on_ = atlas_ != nullptr;
  rig_.reset(seed);
}

std::size_t Driver::room() const {
  return std::min(longest_run_ - history_.runs.back().sights.size(), last_step_ - steps_);
}

Atlas::Findings Driver::play(std::span<const Action> actions) {
  actions = actions.first(std::min(actions.size(), room()));
  Atlas::Findings findings;
  std::size_t answered = 0;
  try {
    rig_.play(actions, [&](const Answer& answer) {
      history_.add(actions[answered++], answer);
      traces_.back() += answer.row;
      ++steps_;
      if (atlas_) findings = atlas_->add(history_.runs.back().sights.size() - 1);
      if (findings.is_new_trial) ++trials_;
    });
  } catch (...) {
    if (answered < actions.size()) history_.runs.back().actions.push_back(actions[answered]);
    throw;
  }
  return findings;
}

void Driver::run_at_random(std::size_t steps) {
  start_run(fresh_seed());
  std::vector<Action> actions(std::min(steps, room()));
  for (Action& action : actions) action = random_action(history_.inputs, random_);
  play(actions);
}

void Driver::pursue(std::size_t purpose) {
  if (purpose == kRandomRun) return run_at_random(kStepsOfARandomRun);
  if (purpose == kPlottedRun && run_next_plot()) return;
  auto family = purpose < kFamilies ? static_cast<Family>(purpose) : Family::Value;
  std::optional<std::uint64_t> key = atlas_->goal_in(family, longest_run_ - 1, failures_, random_);
  if (!key) {
    family = Family::Value;
    key = atlas_->goal_in(family, longest_run_ - 1, failures_, random_);
  }
  if (!key) return run_at_random(kStepsOfARandomRun);

  const Landmark goal = atlas_->landmark(*key);
  const bool is_charted =
      atlas_->chart().is_trusted() && family != Family::Past && family != Family::Wait;
  const bool is_corner = family == Family::Extreme || goal.aim;
  int& failures = failures_[*key];
  const bool is_varied = is_charted && is_corner && random_() % 2 == 0 && vary_way_to(goal.node);
  if (!is_varied && !(is_charted && go_to(goal.node))) {
    const PastRun& source = history_.runs[goal.run];
    std::vector<Action> way(source.actions.begin(),
                            source.actions.begin() + static_cast<std::ptrdiff_t>(goal.step));
    // The same noise and the same numbers would pass for evidence. So they are a second resort.
    if (failures % 2 == 0) {
      for (Action& action : way) action = jittered(std::move(action), *atlas_, history_, random_);
    }
    start_run(failures % 2 == 1 ? source.seed : fresh_seed());
    play(way);
  }
  if (goal.aim) strike(atlas_->aims()[*goal.aim]);
  // With no chart to come back by, the dearer the way was, the longer it is worth staying.
  explore(is_charted ? 2 : 6 + goal.step / 2, family == Family::Extreme || family == Family::Wait,
          purpose == kLongRun);

  const Landmark& after = atlas_->landmark(*key);
  if (after.record > goal.record || after.trials > goal.trials) {
    failures = 0;
  } else if (!is_varied) {
    ++failures;
  }
}

bool Driver::run_next_plot() {
  while (!plots_.empty()) {
    const Plot plot = plots_.back();
    plots_.pop_back();
    const Aim& aim = atlas_->aims()[plot.aim];
    std::vector<Action> actions;
    if (!plot.is_charted) {
      actions = splice_against(aim, history_, random_);
      // A longer one would be cut short, and shows no more.
      if (actions.size() > longest_run_) continue;
    } else if (atlas_->chart().is_trusted()) {
      // Just long enough to show that a wait is endless; see Note [Habits] in habits.h.
      const auto way = plot_against(aim, atlas_->chart(), history_, longest_run_ / 2 + 1);
      if (way) actions = actions_of(*way);
    }
    if (actions.empty()) continue;
    start_run(fresh_seed());
    play(actions);
    explore(2, false, false);
    return true;
  }
  return false;
}

std::vector<Action> Driver::actions_of(const Chart::Way& way) const {
  std::vector<Action> actions;
  actions.reserve(way.size());
  for (const Chart::Edge& edge : way) actions.push_back(history_.runs[edge.run].actions[edge.step]);
  return actions;
}

/// From where the last run is, if that is nearer than the start.
bool Driver::go_to(Chart::Node goal) {
  const std::optional<Chart::Way> way = atlas_->chart().way_to(goal);
  if (!way || way->size() + 2 > longest_run_) return false;
  if (can_go_on_ && !history_.runs.back().sights.empty() && room() > way->size() + 2 &&
      atlas_->here() != Chart::kNowhere) {
    if (const auto cut = atlas_->chart().short_cut(atlas_->here(), goal, way->size() + 1)) {
      play(actions_of(*cut));
      return true;
    }
  }
  start_run(fresh_seed());
  play(actions_of(*way));
  return true;
}

/// What led to a corner may lead further from a state that is a little different. So this takes the
/// last steps of the way, from a sibling of their first state that has not yet had their action.
bool Driver::vary_way_to(Chart::Node goal) {
  constexpr int kAttempts = 24;
  Chart& chart = atlas_->chart();
  const std::optional<Chart::Way> way = chart.way_to(goal);
  const std::size_t axes = atlas_->grid().axes().size();
  if (!way || way->empty() || axes == 0) return false;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto back =
        static_cast<std::ptrdiff_t>(1 + random_() % std::min<std::size_t>(way->size(), 4));
    const Chart::Way tail(way->end() - back, way->end());
    const std::size_t axis = random_() % axes;
    const std::size_t output = atlas_->grid().axes()[axis].output;
    const double value = value_in(chart.situation_of(tail.front().from), output);
    // The nearest, on a side that is drawn.
    const double side = random_() % 2 == 0 ? 1 : -1;
    Chart::Node nearest = Chart::kNowhere;
    double least = HUGE_VAL;
    for (const Chart::Node sibling : chart.siblings(tail.front().from, axis)) {
      const double distance = side * (value_in(chart.situation_of(sibling), output) - value);
      if (distance > 0 && distance < least &&
          chart.edge_from(sibling, tail.front().action) == nullptr) {
        least = distance;
        nearest = sibling;
      }
    }
    if (nearest == Chart::kNowhere || !go_to(nearest)) continue;
    play(actions_of(tail));
    return true;
  }
  return false;
}

void Driver::strike(const Aim& aim) {
  Tactic tactic(history_, *atlas_, random_, false);
  Probes strike = aim.strike;
  // A doubtful rule also needs near misses, to show that each condition matters.
  if (aim.is_doubt && !strike.inputs.empty() && random_() % 2 == 0) {
    const std::size_t input = strike.inputs[random_() % strike.inputs.size()].index;
    std::erase_if(strike.inputs, [&](const Probe& probe) { return probe.index == input; });
  }
  const bool is_on_next_row = std::ranges::any_of(
      strike.outputs, [&](const Probe& probe) { return atlas_->forecast().is_late(probe.index); });
  if (aim.sequel.inputs.empty() || !strike.inputs.empty() || is_on_next_row) {
    play(std::array{tactic.next_within(strike)});
  }
  if (!aim.sequel.inputs.empty()) play(std::array{tactic.next_within(aim.sequel)});
}

void Driver::explore(std::size_t patience, bool persists, bool is_long) {
  std::size_t since_trial = 0;
  std::size_t since_landmark = 0;
  const auto goes_on = [&] {
    return room() > 0 && (is_long || (since_trial < patience && since_landmark < 6 + 3 * patience));
  };
  while (goes_on()) {
    Tactic tactic(history_, *atlas_, random_, std::exchange(persists, false) || is_long);
    const std::size_t stint = std::size_t{2} << random_() % (is_long ? 9 : 4);
    for (std::size_t dull = 0; dull < stint && goes_on();) {
      const Atlas::Findings findings = play(std::array{tactic.next()});
      since_landmark = findings.has_new_landmark ? 0 : since_landmark + 1;
      since_trial = findings.has_new_landmark || findings.is_new_trial ? 0 : since_trial + 1;
      dull = findings.has_new_landmark ? 0 : dull + 1;
    }
  }
}

Driver::Coverage Driver::coverage() const {
  const Grid grid(history_, {});
  std::unordered_set<std::uint64_t> states;
  std::unordered_set<std::uint64_t> modes;
  Coverage coverage;
  for (std::size_t run = 0; run < history_.runs.size(); ++run) {
    for (const Sight& sight : history_.runs[run].sights) {
      const Spot spot = grid.spot_of(sight);
      states.insert(spot.state);
      if (modes.insert(spot.mode).second) coverage.last_new_mode = run;
    }
  }
  coverage.states = states.size();
  return coverage;
}

}  // namespace vigil::mine
