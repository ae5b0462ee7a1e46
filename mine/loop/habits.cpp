#include "vigil/mine_loop/habits.h"

#include <algorithm>
#include <bit>
#include <set>
#include <string>
#include <unordered_map>

#include "vigil/mine_loop/steer/aims.h"
#include "vigil/mine_loop/steer/grid.h"

namespace vigil::mine {
namespace {

bool is_on_rows(const Rule& rule) {
  return rule.form == Form::SameRow || rule.form == Form::NextRow;
}

/// In rows. That of a precedence counts only once its trigger has come.
std::size_t longest_wait(const Rule& rule, const History& history) {
  const std::optional<Aim> aim = aim_at(rule, history);
  if (!aim || !aim->is_to_stall || !rule.key.empty()) return 0;
  std::size_t longest = 0;
  for (const PastRun& run : history.runs) {
    std::size_t age = aim->starts_open ? 1 : 0;
    for (std::size_t step = 0; step < run.sights.size(); ++step) {
      age = aim->age_after(age, run, step);
      if (rule.form != Form::Precedence || aim->strike.pass(run, step)) {
        longest = std::max(longest, age);
      }
    }
  }
  return longest;
}

bool has_an_input(const Conditions& conditions, const History& history) {
  return std::ranges::any_of(conditions, [&](const Condition& condition) {
    return std::ranges::count(history.inputs, condition.field, &Input::name) > 0;
  });
}

bool demands_of_an_input(const Rule& rule, const History& history) {
  return has_an_input(rule.then.empty() ? rule.when : rule.then, history);
}

/// Those that the row before has always fixed, whatever the inputs of their own row.
std::set<std::string> outputs_settled_early(const History& history) {
  constexpr std::size_t kEnoughRepeats = 200;
  const Grid grid(history, {});
  std::set<std::string> settled;
  for (const Axis& axis : grid.axes()) settled.insert(history.outputs[axis.output].name);
  std::unordered_map<std::uint64_t, std::pair<const Sight*, const Action*>> sequels;
  std::size_t repeats = 0;
  for (const PastRun& run : history.runs) {
    for (std::size_t step = 0; step < run.sights.size() && !settled.empty(); ++step) {
      std::uint64_t before = 0;
      if (step > 0) {
        for (const std::uint64_t value : run.actions[step - 1]) before = stir(before, value);
        for (const Axis& axis : grid.axes()) {
          before = stir(before,
                        std::bit_cast<std::uint64_t>(value_in(run.sights[step - 1], axis.output)));
        }
      }
      const auto [first, is_new] =
          sequels.try_emplace(before, &run.sights[step], &run.actions[step]);
      const auto [sight, action] = first->second;
      if (is_new) continue;
      if (step > 0 && *action != run.actions[step]) ++repeats;
      for (const Axis& axis : grid.axes()) {
        if (value_in(*sight, axis.output) != value_in(run.sights[step], axis.output)) {
          settled.erase(history.outputs[axis.output].name);
        }
      }
    }
  }
  return repeats < kEnoughRepeats ? std::set<std::string>() : settled;
}

/// Such an input only betrays which way the steering came.
bool credits_too_late(const Rule& rule, const History& history,
                      const std::set<std::string>& settled) {
  return is_on_rows(rule) &&
         has_an_input(rule.form == Form::SameRow ? rule.when : rule.with, history) &&
         std::ranges::all_of(rule.then,
                             [&](const Condition& it) { return settled.contains(it.field); });
}

}  // namespace

std::vector<Rule> without_habits(std::vector<Rule> rules, const History& history,
                                 std::size_t longest_run) {
  const std::set<std::string> settled = outputs_settled_early(history);
  std::erase_if(rules, [&](const Rule& rule) {
    return demands_of_an_input(rule, history) || credits_too_late(rule, history, settled) ||
           2 * longest_wait(rule, history) > longest_run;
  });
  return rules;
}

}  // namespace vigil::mine
