#include "vigil/mine_loop/steer/tactics.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace vigil::mine {
namespace {

constexpr int kDrawsOfAnAction = 12;

/// Moves the action's value for the probe's input to one that passes, if there is one.
void bend_to(const Probe& probe, std::uint64_t count, Action& action, std::mt19937_64& random) {
  std::uint64_t& value = action[probe.index];
  const auto last = static_cast<double>(count - 1);
  double edge = probe.value;
  switch (probe.test) {
    case Test::IsNot:
      if (!probe.passes(static_cast<double>(value))) value = random() % count;
      return;
    case Test::Is:
    case Test::Becomes: break;
    case Test::AtLeast: edge = std::ceil(edge); break;
    case Test::Above: edge = std::floor(edge) + 1; break;
    case Test::AtMost: edge = std::floor(edge); break;
    case Test::Below: edge = std::ceil(edge) - 1; break;
  }
  if (!probe.passes(static_cast<double>(value))) {
    value = static_cast<std::uint64_t>(std::clamp(edge, 0.0, last));
  }
}

}  // namespace

Action random_action(const std::vector<Input>& inputs, std::mt19937_64& random) {
  Action action;
  for (const Input& input : inputs) action.push_back(random() % input.count());
  return action;
}

Action jittered(Action action, const Atlas& atlas, const History& history,
                std::mt19937_64& random) {
  for (std::size_t input = 0; input < action.size(); ++input) {
    if (atlas.grid().edges_of(input).empty()) continue;
    const std::uint64_t last = history.inputs[input].count() - 1;
    const std::uint64_t reach = last / 32;
    action[input] =
        std::clamp(action[input] + random() % (2 * reach + 1), reach, last + reach) - reach;
  }
  return action;
}

Tactic::Tactic(const History& history, const Atlas& atlas, std::mt19937_64& random, bool persists)
    : history_(history), atlas_(atlas), random_(random), pins_(history.inputs.size()) {
  const std::vector<Action>& past = history.runs.back().actions;
  const std::uint64_t lot = random() % 8 + (persists ? 3 : 0);
  if (lot < 3) return;
  jitters_ = random() % 4 != 0;
  const bool follows_past = !past.empty() && random() % 3 != 0;
  if (lot < 5) {
    kind_ = Kind::Stay;
  } else if (lot < 7) {
    kind_ = Kind::Pin;
    const Action held = follows_past ? past.back() : draw();
    for (std::size_t input = 0; input < held.size(); ++input) {
      if (random() % 3 != 0) pins_[input] = held[input];
    }
  } else {
    kind_ = Kind::Repeat;
    const std::size_t period = random() % 3 != 0 ? 1 : 2 + random() % 3;
    for (std::size_t back = period; back > 0; --back) {
      cycle_.push_back(follows_past && back <= past.size() ? past[past.size() - back] : draw());
    }
  }
}

/// A wide range is often drawn at a threshold or an end, or at a distance from one whose number of
/// digits is uniform. That closes in on a true threshold as halving would.
Action Tactic::draw() {
  Action action = random_action(history_.inputs, random_);
  for (std::size_t input = 0; input < action.size(); ++input) {
    const std::vector<std::uint64_t>& edges = atlas_.grid().edges_of(input);
    if (!edges.empty() && random_() % 2 == 0) {
      const std::uint64_t last = history_.inputs[input].count() - 1;
      const std::uint64_t edge = edges[random_() % edges.size()];
      const std::uint64_t away = action[input] >> (2 + random_() % std::bit_width(last));
      action[input] =
          random_() % 2 == 0 ? edge - std::min(away, edge) : std::min(edge + away, last);
    }
    action[input] = pins_[input].value_or(action[input]);
  }
  return action;
}

Action Tactic::best_of_draws(const Probes& probes) {
  const Spot spot = atlas_.grid().spot_of(atlas_.forecast().next_situation(history_.runs.back()));
  Action best;
  double most = -HUGE_VAL;
  for (int attempt = 0; attempt < kDrawsOfAnAction; ++attempt) {
    Action action = draw();
    for (int pass = 0; pass < 16 && !probes.pass(action); ++pass) {
      for (const Probe& probe : probes.inputs) {
        bend_to(probe, history_.inputs[probe.index].count(), action, random_);
      }
    }
    double promise = atlas_.promise(spot, action);
    if (kind_ == Kind::Stay && !atlas_.keeps_mode(spot, action)) promise -= 100;
    if (promise > most) {
      most = promise;
      best = std::move(action);
    }
  }
  return best;
}

Action Tactic::next() {
  Action action = kind_ == Kind::Repeat ? cycle_[steps_++ % cycle_.size()] : best_of_draws({});
  const bool is_held = kind_ == Kind::Repeat || kind_ == Kind::Pin;
  return is_held && jitters_ ? jittered(std::move(action), atlas_, history_, random_) : action;
}

Action Tactic::next_within(const Probes& probes) { return best_of_draws(probes); }

}  // namespace vigil::mine
