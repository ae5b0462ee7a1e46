#include "vigil/mine_loop/steer/driver.h"

#include <algorithm>
#include <unordered_set>

#include "vigil/mine_loop/steer/tactics.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kStepsOfFirstLook = 200;
constexpr std::size_t kStepsOfARandomRun = 50;
constexpr std::size_t kMostAims = 400;

}  // namespace

Driver::Driver(Rig& rig, Steering steering, std::uint64_t seed, std::size_t longest_run)
    : rig_(rig), steering_(steering), random_(seed), longest_run_(longest_run) {
  history_.inputs = rig.inputs();
}

void Driver::drive(std::size_t steps, const Targets& targets, const Progress& progress) {
  const std::size_t first_step = steps_;
  last_step_ = steps_ + steps;
  atlas_.reset();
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
    run_for(purpose);
    spent_[purpose] += steps_ - before;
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
}

void Driver::start_run(std::uint32_t seed) {
  history_.runs.push_back({.seed = seed, .actions = {}, .sights = {}});
  traces_.emplace_back();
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

void Driver::run_for(std::size_t purpose) {
  if (purpose == kRandomRun) return run_at_random(kStepsOfARandomRun);
  auto family = purpose == kLongRun ? Family::Value : static_cast<Family>(purpose);
  std::optional<std::uint64_t> key = atlas_->goal_in(family, longest_run_ - 1, failures_, random_);
  if (!key) {
    family = Family::Value;
    key = atlas_->goal_in(family, longest_run_ - 1, failures_, random_);
  }
  if (!key) return run_at_random(kStepsOfARandomRun);

  const Landmark goal = atlas_->landmark(*key);
  int& failures = failures_[*key];
  const PastRun& source = history_.runs[goal.run];
  const std::vector<Action> way(source.actions.begin(),
                                source.actions.begin() + static_cast<std::ptrdiff_t>(goal.step));
  // The same seed repeats the same noise, which would pass for evidence. So it is a second resort.
  start_run(failures % 2 == 1 ? source.seed : fresh_seed());
  play(way);
  if (goal.aim && room() > 0) {
    Tactic tactic(history_, *atlas_, random_, false);
    play(std::array{tactic.next_within(atlas_->aim(*goal.aim).strike)});
  }
  explore(family == Family::Extreme || family == Family::Wait, purpose == kLongRun);

  const Landmark& after = atlas_->landmark(*key);
  failures = after.record > goal.record || after.trials > goal.trials ? 0 : failures + 1;
}

void Driver::explore(bool persists, bool is_long) {
  // The dearer the way here was, the longer it is worth staying.
  const std::size_t patience = 6 + history_.runs.back().sights.size() / 2;
  std::size_t since_trial = 0;
  std::size_t since_landmark = 0;
  const auto goes_on = [&] {
    return room() > 0 && (is_long || (since_trial < patience && since_landmark < 4 * patience));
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
