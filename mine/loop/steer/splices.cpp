#include "vigil/mine_loop/steer/splices.h"

#include <algorithm>
#include <span>

namespace vigil::mine {
namespace {

using Actions = std::span<const Action>;

void append_actions(std::vector<Action>& actions, Actions more) {
  actions.insert(actions.end(), more.begin(), more.end());
}

std::vector<Action> with_longer_wait(const Aim& aim, const History& history,
                                     std::mt19937_64& random) {
  Actions way;
  std::size_t wait = 0;
  for (const PastRun& run : history.runs) {
    std::size_t age = aim.starts_open ? 1 : 0;
    for (std::size_t step = 0; step < run.sights.size(); ++step) {
      age = aim.age_after(age, run, step);
      if (age <= wait || !aim.strike.pass(run, step)) continue;
      wait = std::min(age, step + 1);
      way = Actions(run.actions).first(step + 1);
    }
  }
  if (wait == 0) return {};
  const std::size_t end = way.size() - random() % wait;
  const Actions piece = way.first(end).last(1 + random() % std::min<std::size_t>(end, 3));
  std::vector<Action> actions;
  append_actions(actions, way.first(end));
  while (actions.size() < end + wait + 2) append_actions(actions, piece);
  append_actions(actions, way.subspan(end));
  return actions;
}

/// A short one, but not always the shortest.
template <class Arrives>
Actions short_way_where(const History& history, std::mt19937_64& random, const Arrives& arrives) {
  Actions best;
  std::size_t least = SIZE_MAX;
  for (const PastRun& run : history.runs) {
    const std::size_t handicap = random() % 8;
    for (std::size_t step = 0; step < run.sights.size() && step + handicap < least; ++step) {
      if (!arrives(run, step)) continue;
      best = Actions(run.actions).first(step + 1);
      least = step + handicap;
    }
  }
  return best;
}

}  // namespace

std::vector<Action> splice_against(const Aim& aim, const History& history,
                                   std::mt19937_64& random) {
  if (aim.is_to_stall) return with_longer_wait(aim, history, random);
  std::vector<Action> actions;
  if (!aim.opens || aim.is_to_close) return actions;
  const auto opens = [&](const PastRun& run, std::size_t step) {
    return step > 0 && aim.opens->pass(run, step);
  };
  const auto strikes = [&](const PastRun& run, std::size_t step) {
    return aim.strike.pass(run, step);
  };
  append_actions(actions, short_way_where(history, random, opens));
  append_actions(actions, short_way_where(history, random, strikes));
  return actions;
}

}  // namespace vigil::mine
